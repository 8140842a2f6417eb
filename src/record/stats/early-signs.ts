import { meanOrNull } from "./aggregate.js";
import type { ScoredForecast } from "./scored-markets.js";

export function distanceFromCrowdOf(forecasts: readonly ScoredForecast[]): number | null {
  return meanOrNull(forecasts.map(({ probabilities, crowd }) => totalVariation(probabilities, crowd)));
}

/** The gap to the close of each forecast whose market has closing prices, in the order of `forecasts`. */
export function gapsToCloseOf(forecasts: readonly ScoredForecast[]): number[] {
  const gaps: number[] = [];
  for (const { probabilities, crowd, close } of forecasts) {
    if (close) gaps.push(halfSquaredDistance(probabilities, close) - halfSquaredDistance(crowd, close));
  }
  return gaps;
}

function totalVariation(left: readonly number[], right: readonly number[]): number {
  return left.reduce((sum, share, outcome) => sum + Math.abs(share - (right[outcome] as number)), 0) / 2;
}

function halfSquaredDistance(left: readonly number[], right: readonly number[]): number {
  return left.reduce((sum, share, outcome) => sum + (share - (right[outcome] as number)) ** 2, 0) / 2;
}
