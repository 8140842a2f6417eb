// When a shortage of CPU, not the agent, may be why a run timed out.
import type { Failure } from "../../contract/failure.js";
import type { CpuSpan } from "../../contract/resources.js";
import type { Period } from "./cpu-use.js";
import { secondsOf } from "./stalls.js";

export interface CpuFacts {
  /** The sum of `starvedMsOf` over the run, but for the spans in which it took the CPU. */
  starvedMs: number;
  /** What the runs in progress used while it starved, itself among them. */
  uses: { name: string; cpuMs: number; isOwn: boolean }[];
  /** When it took the CPU, counted from its start. */
  tookTheCpu: Period[];
}

/**
 * For how much of a span a run was ready and got under half of an equal share. All its processes count together, so one
 * that crowds itself out has had its share. A share is at most one core, since one thread can use no more.
 */
export function starvedMsOf({ cpuMs, readyMs, equalShareCores }: CpuSpan): number {
  return cpuMs < (readyMs * Math.min(equalShareCores, 1)) / 2 ? readyMs : 0;
}

/** The failure of a run that timed out, if it was starved for a tenth of its clock. */
export function starvationFailure({ starvedMs, uses }: CpuFacts, allowanceMs: number): Failure | null {
  if (starvedMs < allowanceMs / 10) return null;
  const [most] = uses.toSorted((a, b) => b.cpuMs - a.cpuMs);
  const starved = `For ${secondsOf(starvedMs)} the run was ready and got under half of an equal share of the CPU.`;
  const user =
    most && !most.isOwn
      ? ` Of the runs, ${most.name} used the most: ${secondsOf(most.cpuMs)}.`
      : " No rival used more, so the host was busy.";
  return { cause: "sandbox", detail: starved + user, resetsAtMs: null };
}
