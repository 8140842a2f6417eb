// Which rounds and markets count. The statistics, the export and the console all ask here.
import type { MarketResult } from "./market.js";
import type { Answer, Round, RoundKind, Seal, Sweep, SweepRun, SweepVoid, SweptMarket } from "./records.js";

export type Exclusion = "pre-season" | Exclude<RoundKind, "regular">;

/** Why a round is outside the neutral tables however it ends: first its season, then its kind. Empty if it is not. */
export function exclusionsOf({ kind, season }: Pick<Round, "kind" | "season">): Exclusion[] {
  const ofKind = kind === "regular" ? [] : [kind];
  return season === null ? ["pre-season", ...ofKind] : ofKind;
}

export function roundCounts(round: Pick<Round, "kind" | "season" | "state">): boolean {
  return round.state === "resolved" && exclusionsOf(round).length === 0;
}

/** A result at the very same millisecond counts as earlier, because a forecast must come strictly before it. */
export function hadResolvedBy(result: MarketResult | null, atMs: number): boolean {
  return result !== null && result.resolvedAtMs <= atMs;
}

/** True if the market is marked so, or its result is dated no later than the seal. Such a market is unscored. */
export function resolvedBeforeSeal(swept: Omit<SweptMarket, "market">, seal: Pick<Seal, "sealedAtMs">): boolean {
  return swept.resolvedBeforeSeal || hadResolvedBy(swept.status.result, seal.sealedAtMs);
}

/** A market is `unscored` if it split 50/50, was cancelled, had resolved by the time of sealing, or was voided. */
export type Scoring = "open" | "scored" | "unscored";

export function scoringOf(swept: Omit<SweptMarket, "market">, sweep: { seal: Seal; void: SweepVoid | null }): Scoring {
  const { state, result } = swept.status;
  if (sweep.void || swept.void || resolvedBeforeSeal(swept, sweep.seal) || state === "void") return "unscored";
  if (result === null) return "open";
  return result.winner === null ? "unscored" : "scored";
}

/** Whether an excuse would change anything: the run has misses, or only the agent itself says that it was lost. */
export function isExcusable({ selfReported, answers }: SweepRun): boolean {
  return selfReported || answers.some((answer) => "missed" in answer);
}

/** A forecast's Brier score. Null for a miss, and for a market that is open or unscored. */
export function forecastScoreOf(
  answer: Answer | undefined,
  swept: SweptMarket,
  { seal, void: voided }: Sweep,
): number | null {
  if (!seal || !answer || "missed" in answer || scoringOf(swept, { seal, void: voided }) !== "scored") return null;
  return brierScore(answer.probabilities, swept.market.outcomes.indexOf(swept.status.result?.winner ?? ""));
}

/** ½·Σ(p−y)². */
export function brierScore(probabilities: number[], winnerIndex: number): number {
  return probabilities.reduce((sum, p, index) => sum + (p - (index === winnerIndex ? 1 : 0)) ** 2, 0) / 2;
}
