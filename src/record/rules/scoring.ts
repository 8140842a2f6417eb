import type { MarketResult } from "../../contract/market.js";
import type { Bet, Score } from "../../contract/records.js";
import { microsPerUnit } from "../../contract/units.js";

/** Shares times a price, rounded down. The product can pass 2^53. */
export function valueMicros(sharesMicros: number, priceMicros: number): number {
  return Number((BigInt(sharesMicros) * BigInt(priceMicros)) / BigInt(microsPerUnit));
}

/** A forfeit is always a loss with no profit, even where the market splits. */
export function scoreBet(
  bet: Pick<Bet, "outcome" | "sharesMicros" | "costMicros"> | null,
  outcomes: string[],
  result: MarketResult,
): Score {
  if (bet === null) return { payoutMicros: 0, profitMicros: 0, won: false };
  const payoutMicros = valueMicros(bet.sharesMicros, result.payoutsMicros[outcomes.indexOf(bet.outcome)] ?? 0);
  const won = result.winner === null ? null : result.winner === bet.outcome;
  return { payoutMicros, profitMicros: payoutMicros - bet.costMicros, won };
}
