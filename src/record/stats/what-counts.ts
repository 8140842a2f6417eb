import { roundCounts } from "../../contract/counting.js";
import type { Round, Seal, Sweep } from "../../contract/records.js";

export interface SealedSweep extends Sweep {
  seal: Seal;
}

export function isSealed(sweep: Sweep): sweep is SealedSweep {
  return sweep.seal !== null;
}

/** The sealed sweeps of every season, void or not. */
export function inSeasonSweeps(sweeps: readonly Sweep[]): SealedSweep[] {
  return sweeps.filter(isSealed).filter((sweep) => sweep.season !== null);
}

export function countedSweeps(sweeps: readonly Sweep[]): SealedSweep[] {
  return inSeasonSweeps(sweeps).filter((sweep) => sweep.void === null);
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
