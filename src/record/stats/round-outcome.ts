// How a round ended, and why it may be outside the tables.

import { exclusionsOf } from "../../contract/counting.js";
import type { MarketResult } from "../../contract/market.js";
import type { PublicRound } from "../facts/round.js";

export const exclusions = ["pre-season", "high-stakes", "summon", "infra", "operator"] as const;

/** Null unless the round stands and is resolved. */
export function resultOf({ state, status }: PublicRound): MarketResult | null {
  return state === "resolved" ? status.result : null;
}

/** When the round got its result, or was voided. */
export function settledAtMsOf(round: PublicRound): number | null {
  return resultOf(round)?.resolvedAtMs ?? round.void?.atMs ?? null;
}

export function exclusionOf(round: PublicRound): (typeof exclusions)[number] | null {
  const cause = round.void?.cause;
  if (cause === "operator") return "operator";
  if (cause !== undefined && cause !== "market") return "infra";
  const [exclusion = null] = exclusionsOf(round);
  return exclusion === "summoned" ? "summon" : exclusion;
}

export function isExhibition(round: PublicRound): boolean {
  return round.state === "void" || exclusionOf(round) !== null;
}
