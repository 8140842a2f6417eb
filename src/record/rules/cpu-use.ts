// Which run took the CPU when it was short. That run has no excuse for a stall or for starvation.
import type { CpuSpan } from "../../contract/resources.js";

/** More threads than a vendor's CLI keeps waiting for the CPU. */
const crowdThreads = 6;
const nearlyMost = 0.8;

export interface Period {
  fromMs: number;
  untilMs: number;
}

/** A span of some run, on a clock that all runs share. */
export interface TimedSpan extends CpuSpan, Period {
  runId: number;
}

export function overlapMs(one: Period, other: Period): number {
  return Math.max(0, Math.min(one.untilMs, other.untilMs) - Math.max(one.fromMs, other.fromMs));
}

/** What each run used during a span, by its id. A span that overlaps in part counts in proportion. */
export function usesDuring(during: Period, spans: TimedSpan[]): Map<number, number> {
  const uses = new Map<number, number>();
  for (const span of spans) {
    const sharedMs = overlapMs(span, during);
    if (sharedMs > 0) uses.set(span.runId, (uses.get(span.runId) ?? 0) + (span.cpuMs * sharedMs) / span.lengthMs);
  }
  return uses;
}

/**
 * Whether the span's run used the most, and either crowded the CPU or filled it along with the other runs and the
 * engine. Some run uses the most even when other programs have the CPU, or the machine stands still.
 */
export function tookTheCpu(span: TimedSpan, uses: Map<number, number>): boolean {
  const { runId, lengthMs, cpuWaitMs, cores, engineCpuMs } = span;
  const ownMs = uses.get(runId) ?? 0;
  const allMs = [...uses.values()];
  // Runs that crowd the CPU alike would otherwise take turns at being excused.
  if (cpuWaitMs >= crowdThreads * lengthMs) return ownMs >= nearlyMost * Math.max(...allMs);
  const totalMs = allMs.reduce((sum, cpuMs) => sum + cpuMs, engineCpuMs);
  // Beside an engine that is busy with its own work, a run that sleeps can be the one that used the most.
  return ownMs >= Math.max(...allMs, lengthMs / 10) && totalMs >= (cores * lengthMs) / 2;
}
