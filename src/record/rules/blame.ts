// Who is to blame for a run that ended with no bet or no whole answer: the agent, or infrastructure.
import { infrastructureExitCode, type RunEnding } from "../../contract/agent.js";
import type { Failure } from "../../contract/failure.js";
import type { Run } from "../../contract/records.js";
import type { Activity } from "../../contract/resources.js";
import type { RunTiming } from "./stalls.js";
import { stallFailure, timingInDoubt, withoutOwnStalls } from "./stalls.js";
import { type CpuFacts, starvationFailure } from "./starvation.js";

/** `timeout` and `crash` count against the agent. `infra` never does. */
export type RunExit = "done" | "timeout" | "crash" | "infra";

interface BlameFacts {
  ending: Pick<RunEnding, "exit" | "failure" | "usedTooMuch">;
  /** A void or the engine's shutdown had ended the play. */
  isHalted: boolean;
  timing: RunTiming;
  cpu: CpuFacts;
}

export interface RoundRunFacts extends BlameFacts {
  hasBet: boolean;
  /** Set if a failure of the venue kept the agent from betting. */
  venueFailure: Failure | null;
}

export interface SweepRunFacts extends BlameFacts {
  forecasts: number;
  markets: number;
}

export interface Blame {
  exit: RunExit;
  /** With `infra` it is the cause, or null if the run was only stopped along with its play. */
  failure: Failure | null;
}

export const stoppedWithPlay: Blame = { exit: "infra", failure: null };

export function blameForRoundRun(facts: RoundRunFacts): Blame {
  const { ending, isHalted, hasBet, venueFailure } = facts;
  const timing = withoutOwnStalls(facts.timing, facts.cpu.tookTheCpu);
  // A failure that was caused by halting the run is ignored.
  if (isHalted && ending.exit === "stopped") return hasBet ? { exit: "done", failure: null } : stoppedWithPlay;
  const failure = ending.failure ?? venueFailure;
  if (hasBet) return { exit: "done", failure };
  const cause = timingInDoubt(timing) ?? excuseOf(facts, timing, failure);
  if (cause) return { exit: "infra", failure: cause };
  return { exit: ending.exit === "stopped" ? "timeout" : "crash", failure };
}

/** Null for a run that the engine cut short before it answered. That run stays open, and is started again. */
export function blameForSweepRun(facts: SweepRunFacts): Blame | null {
  const { ending, isHalted, forecasts, markets } = facts;
  const timing = withoutOwnStalls(facts.timing, facts.cpu.tookTheCpu);
  const { failure } = ending;
  if (forecasts === 0 && isHalted && ending.exit === "stopped") return null;
  // What an agent had written when infrastructure failed is its answer only if nothing is missing.
  const cause = timingInDoubt(timing) ?? (forecasts < markets ? excuseOf(facts, timing, failure) : null);
  if (cause) return { exit: "infra", failure: cause };
  return { exit: ({ finished: "done", stopped: "timeout", crashed: "crash" } as const)[ending.exit], failure };
}

/** Whether by that time, which is the deadline unless given, a model has sent nothing and no tool has run for a tenth of the clock. */
export function isLongSilent({ silentSinceMs }: Activity, allowanceMs: number, atMs: number = allowanceMs): boolean {
  return silentSinceMs !== null && atMs - silentSinceMs >= allowanceMs / 10;
}

/** A stall can cause any failure but the sandbox's, so it comes before them. Only a run that timed out can have lacked time. */
function excuseOf({ ending, cpu }: BlameFacts, timing: RunTiming, failure: Failure | null): Failure | null {
  if (ending.usedTooMuch || failure?.cause === "sandbox") return failure;
  return (
    stallFailure(timing) ?? failure ?? (ending.exit === "stopped" ? starvationFailure(cpu, timing.allowanceMs) : null)
  );
}

/** Whether a run's failure rests only on the program's own exit code. A stall or a killed sandbox has another cause. */
export function isSelfReported({ cli, exitCode, failure }: Pick<Run, "cli" | "exitCode" | "failure">): boolean {
  return cli === "command" && exitCode === infrastructureExitCode && failure?.cause === "vendor-outage";
}
