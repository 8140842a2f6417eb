import type { MarketResult } from "../../contract/market.js";
import type { Round } from "../../contract/records.js";
import { formatMoney } from "../../text/format.js";
import { scoreBet } from "./scoring.js";

/** A public sentence with what each agent gains or loses if the round's result changes. Null is a result that does not count. */
export function profitChangeWords(
  { market, entries }: Round,
  from: MarketResult | null,
  to: MarketResult | null,
): string {
  const changes = entries.map(({ name, bet }) => {
    const profitMicros = (result: MarketResult | null): number =>
      result ? scoreBet(bet, market.outcomes, result).profitMicros : 0;
    const changeMicros = profitMicros(to) - profitMicros(from);
    return `${name} ${changeMicros < 0 ? "-" : "+"}${formatMoney(Math.abs(changeMicros))}`;
  });
  return `Change in profit: ${changes.join(", ")}.`;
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
