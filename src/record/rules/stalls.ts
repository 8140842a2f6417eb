// When a stall of the engine, not the agent, may be why a run failed.

import type { Failure } from "../../contract/failure.js";
import { secondMs } from "../../contract/units.js";
import { overlapMs, type Period } from "./cpu-use.js";

/** How a run lay against its clock. Times count from the run's start. */
export interface RunTiming {
  allowanceMs: number;
  stalls: { fromMs: number; untilMs: number; lengthMs: number; cpuWaitMs: number }[];
  /** When the engine last read a bet, or in a sweep any text that could complete an answer. Null if it read none. */
  lastWordMs: number | null;
}

const longestDeadlineStallMs = 2 * secondMs;

/** The timing without the stalls that the run caused: the engine was waiting for the CPU, and the run had taken it. */
export function withoutOwnStalls(timing: RunTiming, tookTheCpu: Period[]): RunTiming {
  const stalls = timing.stalls.filter((stall) => {
    const takenMs = tookTheCpu.reduce((sum, period) => sum + overlapMs(period, stall), 0);
    return stall.cpuWaitMs < stall.lengthMs / 4 || takenMs < stall.lengthMs / 2;
  });
  return { ...timing, stalls };
}

/** Whether it is by a stall of the run's own making that its answer cannot be shown to have been in time. */
export function isLateByOwnStall(timing: RunTiming, tookTheCpu: Period[]): boolean {
  return timingInDoubt(timing) !== null && timingInDoubt(withoutOwnStalls(timing, tookTheCpu)) === null;
}

/** The failure of a run that ended with no bet or no whole answer, if the engine stood still for too long. */
export function stallFailure(timing: RunTiming): Failure | null {
  const { allowanceMs, stalls } = timing;
  const duringClock = stalls.filter(({ fromMs }) => fromMs < allowanceMs);
  const totalMs = duringClock.reduce((sum, { lengthMs }) => sum + lengthMs, 0);
  // On a clock of a few seconds, a tenth would be no more than a busy moment.
  if (totalMs >= Math.max(allowanceMs / 10, secondMs)) return engineFailure(`for ${secondsOf(totalMs)} of the run`);
  const acrossMs = acrossDeadlineMs(timing);
  return acrossMs > longestDeadlineStallMs ? engineFailure(`for ${secondsOf(acrossMs)} across the deadline`) : null;
}

/** The failure of a run whose bet or answer was read late, and may have been waiting since before the deadline. */
export function timingInDoubt(timing: RunTiming): Failure | null {
  const acrossMs = acrossDeadlineMs(timing);
  if (acrossMs === 0 || (timing.lastWordMs ?? 0) < timing.allowanceMs) return null;
  return engineFailure(
    `for ${secondsOf(acrossMs)} across the deadline, so it cannot tell whether the agent was in time`,
  );
}

function acrossDeadlineMs({ allowanceMs, stalls }: RunTiming): number {
  return stalls.find(({ fromMs, untilMs }) => fromMs < allowanceMs && untilMs >= allowanceMs)?.lengthMs ?? 0;
}

function engineFailure(when: string): Failure {
  return { cause: "engine", detail: `The engine stood still ${when}.`, resetsAtMs: null };
}

export function secondsOf(spanMs: number): string {
  return `${(spanMs / secondMs).toFixed(1)} s`;
}
