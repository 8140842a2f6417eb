import type { MarketResult } from "../../contract/market.js";
import type { Round } from "../../contract/records.js";
import type { ProfitChange } from "../../contract/void-accounts.js";
import { scoreBet } from "./scoring.js";

/** What each agent gains or loses if the round's result changes. Null is a result that does not count. */
export function profitChanges(
  { market, entries }: Round,
  from: MarketResult | null,
  to: MarketResult | null,
): ProfitChange[] {
  return entries.map(({ agent, name, bet }) => {
    const profitMicros = (result: MarketResult | null): number =>
      result ? scoreBet(bet, market.outcomes, result).profitMicros : 0;
    return { agent, name, change_micros: profitMicros(to) - profitMicros(from) };
  });
}

/** The round as it would be after a void, or after the reversal of the one that it has. */
export function withVoidToggled(round: Round): Round {
  const { result } = round.status;
  if (round.void === null || result === null) return { ...round, state: "void" };
  const entries = round.entries.map((entry) => ({
    ...entry,
    score: scoreBet(entry.bet, round.market.outcomes, result),
  }));
  return { ...round, state: "resolved", entries };
}
