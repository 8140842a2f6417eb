// What is known of an agent before there is a verdict. No rank or claim depends on it.

import type { ForecastStanding } from "../../contract/standings.js";
import { mean, meanOrNull } from "./aggregate.js";
import { type BootstrapRules, bootstrapInterval } from "./bootstrap.js";
import type { ScoredForecast } from "./scored-markets.js";

/** `forecasts` must be in the bootstrap's order. */
export function earlySignsOf(
  forecasts: readonly ScoredForecast[],
  rules: BootstrapRules,
): Pick<ForecastStanding, "distanceFromCrowd" | "vsClose"> {
  const gaps: number[] = [];
  for (const { probabilities, crowd, close } of forecasts) {
    if (close) gaps.push(halfSquaredDistance(probabilities, close) - halfSquaredDistance(crowd, close));
  }
  return {
    distanceFromCrowd: meanOrNull(forecasts.map(({ probabilities, crowd }) => totalVariation(probabilities, crowd))),
    vsClose: gaps.length === 0 ? null : { n: gaps.length, meanDiff: mean(gaps), ci: bootstrapInterval(gaps, rules) },
  };
}

function totalVariation(left: readonly number[], right: readonly number[]): number {
  return left.reduce((sum, share, outcome) => sum + Math.abs(share - (right[outcome] as number)), 0) / 2;
}

function halfSquaredDistance(left: readonly number[], right: readonly number[]): number {
  return left.reduce((sum, share, outcome) => sum + (share - (right[outcome] as number)) ** 2, 0) / 2;
}
