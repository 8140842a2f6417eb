import { toProbabilities } from "../../contract/units.js";
import { type Publication, valueAt } from "../publication.js";
import type { ScorePair } from "./scored-questions.js";

/** One question on which two forecasters are set side by side. */
export interface Call {
  date: string;
  position: number;
  question: string;
  winner: string;
  /** The chances that each gave to what happened. */
  ownChance: number | null;
  otherChance: number | null;
  gap: number;
}

/** With no rival, the other is the crowd. */
export function callsOf(publication: Publication, scores: ScorePair[], agent: string, rival: string | null): Call[] {
  return scores.map(({ question: { date, position, market }, own, other }) => {
    const { markets, forecasts } = publication.sealedOn(date);
    const listed = markets.find(({ id }) => id === market.market_id);
    const winner = market.winner ?? "";
    const chanceBy = (key: string): number | null =>
      valueAt(forecasts.find((row) => row.agent === key && row.market_id === market.market_id)?.probabilities, winner);
    const crowdChance = (listed && toProbabilities(listed.prices_at_sweep)[listed.outcomes.indexOf(winner)]) ?? null;
    return {
      date,
      position,
      question: listed?.question ?? market.market_id,
      winner,
      ownChance: chanceBy(agent),
      otherChance: rival === null ? crowdChance : chanceBy(rival),
      gap: own - other,
    };
  });
}
