import { brierScore, scoringOf } from "../../contract/counting.js";
import { toProbabilities } from "../../contract/units.js";
import type { PublicMarket } from "../facts/market.js";
import type { PublicSweepRun } from "../facts/run.js";
import type { PublicSweep } from "../facts/sweep.js";

export interface ScoredMarket {
  market: PublicMarket;
  /** The market's index in the sweep's markets, and in each run's answers. */
  position: number;
  winnerIndex: number;
  /** The crowd's probabilities. */
  crowd: number[];
  crowdBrier: number;
  /** The score of the prices when the sweep ended, or `crowdBrier` where the seal has none. */
  crowdBrierAtEnd: number;
  /** The probabilities by the closing prices, if the market has any. */
  close: number[] | null;
}

export interface ScoredForecast extends ScoredMarket {
  probabilities: number[];
  brier: number;
}

export function scoredMarketsOf(sweep: PublicSweep): ScoredMarket[] {
  return sweep.markets.flatMap((swept, position) => {
    if (scoringOf(swept, sweep) !== "scored") return [];
    const { market, status, pricesAtEndMicros, closingPricesMicros } = swept;
    const winnerIndex = market.outcomes.indexOf(status.result?.winner ?? "");
    const crowd = toProbabilities(market.prices);
    const crowdBrier = brierScore(crowd, winnerIndex);
    const crowdBrierAtEnd = pricesAtEndMicros
      ? brierScore(toProbabilities(pricesAtEndMicros), winnerIndex)
      : crowdBrier;
    const close = closingPricesMicros ? toProbabilities(closingPricesMicros) : null;
    return { market, position, winnerIndex, crowd, crowdBrier, crowdBrierAtEnd, close };
  });
}

/** A run's scored forecasts. A missed forecast is left out, and gets no substitute. */
export function scoredForecastsOf(run: PublicSweepRun, markets: readonly ScoredMarket[]): ScoredForecast[] {
  return markets.flatMap(({ market, position, winnerIndex, crowd, crowdBrier, crowdBrierAtEnd, close }) => {
    const probabilities = forecastOf(run, position);
    if (probabilities === null) return [];
    return {
      market,
      position,
      winnerIndex,
      crowd,
      crowdBrier,
      crowdBrierAtEnd,
      close,
      probabilities,
      brier: brierScore(probabilities, winnerIndex),
    };
  });
}

export function forecastOf(run: PublicSweepRun, position: number): number[] | null {
  const answer = run.answers[position];
  return answer && "probabilities" in answer ? answer.probabilities : null;
}
