// Which rounds and markets count. The statistics, the export and the console all ask here.
import type { MarketResult } from "./market.js";
import type { Round, RoundKind, Seal, SweptMarket } from "./records.js";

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
export function resolvedBeforeSeal(swept: SweptMarket, seal: Pick<Seal, "sealedAtMs">): boolean {
  return swept.resolvedBeforeSeal || hadResolvedBy(swept.status.result, seal.sealedAtMs);
}
