import type { Score } from "../../contract/records.js";
import { microsPerUnit, toMicros } from "../../contract/units.js";
import type { PublicRound } from "../facts/round.js";
import { scoreBet } from "../rules/scoring.js";

export interface CrowdBet {
  outcome: string;
  price: number;
  /** Null until the round is resolved. */
  score: Score | null;
}

/** The Crowd's notional bet: the round's stake on the favourite, at its listed price. Null with no single favourite. */
export function crowdBetOf({ market, stakeMicros, state, status }: PublicRound): CrowdBet | null {
  const price = Math.max(...market.prices);
  const [outcome, ...tied] = market.outcomes.filter((_, index) => market.prices[index] === price);
  if (outcome === undefined || tied.length > 0 || toMicros(price) === 0) return null;
  const sharesMicros = Number((BigInt(stakeMicros) * BigInt(microsPerUnit)) / BigInt(toMicros(price)));
  const bet = { outcome, sharesMicros, costMicros: stakeMicros };
  const result = state === "resolved" ? status.result : null;
  return { outcome, price, score: result && scoreBet(bet, market.outcomes, result) };
}
