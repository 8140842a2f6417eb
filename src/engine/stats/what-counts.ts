import { resolvedBeforeSeal, roundCounts } from "../../contract/counting.js";
import type { Round, Seal, Sweep, SweptMarket } from "../../contract/records.js";

export interface SealedSweep extends Sweep {
  seal: Seal;
}

export function isSealed(sweep: Sweep): sweep is SealedSweep {
  return sweep.seal !== null;
}

export function countedSweeps(sweeps: readonly Sweep[]): SealedSweep[] {
  return sweeps.filter(isSealed).filter((sweep) => sweep.season !== null);
}

/** A market is `unscored` if it split 50/50, was cancelled, or had resolved by the time of sealing. */
export type Scoring = "open" | "scored" | "unscored";

export function scoringOf(swept: SweptMarket, seal: Seal): Scoring {
  const { state, result } = swept.status;
  if (resolvedBeforeSeal(swept, seal) || state === "void") return "unscored";
  if (result === null) return "open";
  return result.winner === null ? "unscored" : "scored";
}

/** The rounds that count, in the order in which they resolved. */
export function countedRounds<Each extends Round>(rounds: readonly Each[]): Each[] {
  return rounds
    .filter(roundCounts)
    .sort((left, right) => resolvedAtMsOf(left) - resolvedAtMsOf(right) || left.id - right.id);
}

export function resolvedAtMsOf(round: Round): number {
  return round.status.result?.resolvedAtMs ?? round.startedAtMs;
}
