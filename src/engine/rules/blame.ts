// Who is to blame for a run that ended with no bet or no whole answer: the agent, or infrastructure.
import type { RunEnding } from "../../contract/agent.js";
import type { Failure } from "../../contract/failure.js";

/** `timeout` and `crash` count against the agent. `infra` never does. */
export type RunExit = "done" | "timeout" | "crash" | "infra";

interface RunFacts {
  ending: Pick<RunEnding, "exit" | "failure">;
  /** A void or the engine's shutdown had ended the play. */
  isHalted: boolean;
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

export function blameForRoundRun({ ending, isHalted, hasBet, venueFailure }: RoundRunFacts): Blame {
  // A failure that was caused by halting the run is ignored.
  if (isHalted && ending.exit === "stopped") return { exit: hasBet ? "done" : "infra", failure: null };
  const failure = ending.failure ?? venueFailure;
  if (hasBet) return { exit: "done", failure };
  if (failure) return { exit: "infra", failure };
  return { exit: ending.exit === "stopped" ? "timeout" : "crash", failure };
}

/** Null for a run that the engine cut short before it answered. That run stays open, and is started again. */
export function blameForSweepRun({ ending, isHalted, forecasts, markets }: SweepRunFacts): Blame | null {
  const { failure } = ending;
  if (forecasts === 0 && isHalted && ending.exit === "stopped") return null;
  // What an agent had written when infrastructure failed is its answer only if nothing is missing.
  if (failure && forecasts < markets) return { exit: "infra", failure };
  return { exit: ({ finished: "done", stopped: "timeout", crashed: "crash" } as const)[ending.exit], failure };
}
