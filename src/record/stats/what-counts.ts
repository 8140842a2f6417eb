import { exclusionsOf, roundCounts } from "../../contract/counting.js";
import type { PublicRound } from "../facts/round.js";
import type { PublicSweep } from "../facts/sweep.js";

/** The sweeps of every season, void or not. */
export function inSeasonSweeps(sweeps: readonly PublicSweep[]): PublicSweep[] {
  return sweeps.filter((sweep) => sweep.season !== null);
}

export function countedSweeps(sweeps: readonly PublicSweep[]): PublicSweep[] {
  return inSeasonSweeps(sweeps).filter((sweep) => sweep.void === null);
}

/** The rounds that count, in the order in which they resolved. */
export function countedRounds(rounds: readonly PublicRound[]): PublicRound[] {
  return rounds
    .filter(roundCounts)
    .sort((left, right) => resolvedAtMsOf(left) - resolvedAtMsOf(right) || left.id - right.id);
}

/** The void rounds whose kind and season would count. */
export function lostRounds(rounds: readonly PublicRound[]): PublicRound[] {
  return rounds.filter((round) => round.void !== null && exclusionsOf(round).length === 0);
}

export function countOperatorVoids(rounds: readonly PublicRound[]): number {
  return lostRounds(rounds).filter((round) => round.void?.cause === "operator").length;
}

export function countSelfVoided(rounds: readonly PublicRound[], agent: string): number {
  return lostRounds(rounds).filter((round) => round.void?.selfReportedBy === agent).length;
}

export function resolvedAtMsOf(round: PublicRound): number {
  return round.status.result?.resolvedAtMs ?? round.startedAtMs;
}
