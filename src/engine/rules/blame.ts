// Who is to blame for a run that ended with no bet or no whole answer: the agent, or infrastructure.
import { infrastructureExitCode, type RunEnding } from "../../contract/agent.js";
import type { Failure } from "../../contract/failure.js";
import type { Run } from "../../contract/records.js";
import type { RunTiming } from "./stalls.js";
import { stallFailure, timingInDoubt } from "./stalls.js";

/** `timeout` and `crash` count against the agent. `infra` never does. */
export type RunExit = "done" | "timeout" | "crash" | "infra";

interface RunFacts {
  ending: Pick<RunEnding, "exit" | "failure">;
  /** A void or the engine's shutdown had ended the play. */
  isHalted: boolean;
  timing: RunTiming;
}

export interface RoundRunFacts extends RunFacts {
  hasBet: boolean;
  /** Set if a failure of the venue kept the agent from betting. */
  venueFailure: Failure | null;
}

export interface SweepRunFacts extends RunFacts {
  forecasts: number;
  markets: number;
}

export interface Blame {
  exit: RunExit;
  /** With `infra` it is the cause, or null if the run was only stopped along with its play. */
  failure: Failure | null;
}

export function blameForRoundRun({ ending, isHalted, hasBet, venueFailure, timing }: RoundRunFacts): Blame {
  // A failure that was caused by halting the run is ignored.
  if (isHalted && ending.exit === "stopped") return { exit: hasBet ? "done" : "infra", failure: null };
  const failure = ending.failure ?? venueFailure;
  if (hasBet) return { exit: "done", failure };
  // A stall comes first, because it can be the cause of any other failure.
  const cause = timingInDoubt(timing) ?? stallFailure(timing) ?? failure;
  if (cause) return { exit: "infra", failure: cause };
  return { exit: ending.exit === "stopped" ? "timeout" : "crash", failure };
}

/** Null for a run that the engine cut short before it answered. That run stays open, and is started again. */
export function blameForSweepRun({ ending, isHalted, forecasts, markets, timing }: SweepRunFacts): Blame | null {
  const { failure } = ending;
  if (forecasts === 0 && isHalted && ending.exit === "stopped") return null;
  // What an agent had written when infrastructure failed is its answer only if nothing is missing.
  const cause = timingInDoubt(timing) ?? (forecasts < markets ? (stallFailure(timing) ?? failure) : null);
  if (cause) return { exit: "infra", failure: cause };
  return { exit: ({ finished: "done", stopped: "timeout", crashed: "crash" } as const)[ending.exit], failure };
}

/** Whether a run's failure rests only on the program's own exit code. A stall or a killed sandbox has another cause. */
export function isSelfReported({ cli, exitCode, failure }: Pick<Run, "cli" | "exitCode" | "failure">): boolean {
  return cli === "command" && exitCode === infrastructureExitCode && failure?.cause === "vendor-outage";
}
