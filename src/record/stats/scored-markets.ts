import { brierScore, scoringOf } from "../../contract/counting.js";
import type { Market } from "../../contract/market.js";
import type { SweepRun } from "../../contract/records.js";
import { toProbabilities } from "../../contract/units.js";
import { compareText } from "../../text/order.js";
import type { SealedSweep } from "./what-counts.js";

export interface ScoredMarket {
  market: Market;
  /** The market's index in the sweep's markets, and in each run's answers. */
  position: number;
  winnerIndex: number;
  crowdBrier: number;
}

export interface ScoredForecast extends ScoredMarket {
  probabilities: number[];
  brier: number;
}

/** A sweep's scored markets, sorted by market id as text, which is the bootstrap's order within a day. */
export function scoredMarketsOf(sweep: SealedSweep): ScoredMarket[] {
  return sweep.markets
    .flatMap((swept, position) => {
      if (scoringOf(swept, sweep) !== "scored") return [];
      const { market, status } = swept;
      const winnerIndex = market.outcomes.indexOf(status.result?.winner ?? "");
      return { market, position, winnerIndex, crowdBrier: brierScore(toProbabilities(market.prices), winnerIndex) };
    })
    .sort((left, right) => compareText(left.market.id, right.market.id));
}

/** A run's scored forecasts. A missed forecast is left out, and gets no substitute. */
export function scoredForecastsOf(run: SweepRun, markets: readonly ScoredMarket[]): ScoredForecast[] {
  return markets.flatMap(({ market, position, winnerIndex, crowdBrier }) => {
    const probabilities = forecastOf(run, position);
    if (probabilities === null) return [];
    return { market, position, winnerIndex, crowdBrier, probabilities, brier: brierScore(probabilities, winnerIndex) };
  });
}

export function forecastOf(run: SweepRun, position: number): number[] | null {
  const answer = run.answers[position];
  return answer && "probabilities" in answer ? answer.probabilities : null;
}
