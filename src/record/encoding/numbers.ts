// How an export rounds times, ratios and money.
import type { Interval, Series } from "../../contract/standings.js";
import { roundTo, secondMs } from "../../contract/units.js";

export function seconds(atMs: number): number;
export function seconds(atMs: number | null): number | null;
export function seconds(atMs: number | null): number | null {
  return atMs === null ? null : Math.round(atMs) / secondMs;
}

/** Rounds a ratio or a Brier figure. */
export function ratio(value: number): number;
export function ratio(value: number | null): number | null;
export function ratio(value: number | null): number | null {
  return value === null ? null : roundTo(value, 4);
}

export function moneyTotal(tokens: number): number {
  return roundTo(tokens, 2);
}

export function interval([low, high]: Interval): Interval {
  return [ratio(low), ratio(high)];
}

export function profitSeries(series: Series): [number, number][] {
  return series.map(([atMs, profit]) => [seconds(atMs), moneyTotal(profit)]);
}
