import type { Market } from "../../contract/market.js";
import { microsPerUnit } from "../../contract/units.js";
import { outcomeIndexOf } from "../../record/rules/labels.js";
import type { Resolution } from "./venue.js";

/** What a share of each outcome pays when one wins, or 0.5 each when `winnerIndex` is null. */
export function payoutsOf(outcomes: string[], winnerIndex: number | null): number[] {
  if (winnerIndex === null) return outcomes.map(() => microsPerUnit / 2);
  return outcomes.map((_, index) => (index === winnerIndex ? microsPerUnit : 0));
}

/** A result as an exchange gives it, in its own order of outcomes. */
export interface Result {
  outcomes: string[];
  payoutsMicros: number[];
  resolvedAtMs: number | null;
}

/** The result in the order of the market's outcomes, or null if it does not fit that market or does not pay out 1. */
export function resolutionOf(market: Market, result: Result): Resolution | null {
  const positions = market.outcomes.map((label) => outcomeIndexOf(result.outcomes, label));
  const payoutsMicros = positions.flatMap((position) => result.payoutsMicros[position] ?? []);
  const count = market.outcomes.length;
  if (payoutsMicros.length !== count || result.payoutsMicros.length !== count) return null;
  // The payouts may fall short of 1 by rounding, as three thirds do.
  const shortfallMicros = microsPerUnit - payoutsMicros.reduce((sum, payout) => sum + payout, 0);
  if (shortfallMicros < 0 || shortfallMicros >= count) return null;
  return { state: "resolved", payoutsMicros, resolvedAtMs: result.resolvedAtMs };
}
