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

/** `unscored` split, was cancelled, or had resolved by the time of sealing. */
export type Scoring = "open" | "scored" | "unscored";

export function scoringOf({ status, resolvedBeforeSeal }: SweptMarket, seal: Seal): Scoring {
  if (resolvedBeforeSeal || status.state === "void") return "unscored";
  if (status.result === null) return "open";
  return status.result.winner !== null && status.result.resolvedAtMs > seal.sealedAtMs ? "scored" : "unscored";
}

/** In the order of their results. */
export function countedRounds(rounds: readonly Round[]): Round[] {
  return rounds
    .filter((round) => round.state === "resolved" && round.kind === "regular" && round.season !== null)
    .sort((left, right) => resolvedAtMsOf(left) - resolvedAtMsOf(right) || left.id - right.id);
}

export function resolvedAtMsOf(round: Round): number {
  return round.status.result?.resolvedAtMs ?? round.startedAtMs;
}
