import type { MarketResult } from "../../contract/market.js";
import { microsPerUnit, toMicros, toMs } from "../../contract/units.js";
import { sumOf } from "../stats/aggregate.js";

/** Derives the winner from the payouts, so that the published winner is checked. `where` names the market in errors. */
export function readResult(
  published: { state: string; payouts: number[] | null; resolved_at: number | null },
  outcomes: string[],
  where: string,
): MarketResult | null {
  const { state, payouts, resolved_at } = published;
  if (state !== "resolved") return null;
  if (payouts?.length !== outcomes.length || resolved_at === null) {
    throw new Error(`${where} is resolved, but lacks its time or a payout for each outcome`);
  }
  const payoutsMicros = payouts.map(toMicros);
  if (!arePossible(payoutsMicros)) throw new Error(`${where} has payouts that no result gives`);
  const winner = outcomes[payoutsMicros.indexOf(microsPerUnit)] ?? null;
  return { payoutsMicros, winner, resolvedAtMs: toMs(resolved_at) };
}

/** Payouts must be 0.5 each, or add up to 1 apart from rounding down. */
function arePossible(payoutsMicros: number[]): boolean {
  if (payoutsMicros.every((payout) => payout === microsPerUnit / 2)) return true;
  const shortfallMicros = microsPerUnit - sumOf(payoutsMicros, (payout) => payout);
  return shortfallMicros >= 0 && shortfallMicros < payoutsMicros.length;
}
