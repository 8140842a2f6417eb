// The asymptotic confidence sequence of Waudby-Smith and others: a 95% interval that stays valid however often it is read.
import type { Rules } from "../../contract/rules.js";
import type { Interval } from "../../contract/standings.js";
import type { EventSummary } from "./event-summary.js";

const alpha = 0.05;
/** The number of observations at which the sequence is tightest, relative to a fixed-sample interval. */
const tunedFor = 500;
const rhoSquared = (-2 * Math.log(alpha) + Math.log(1 - 2 * Math.log(alpha))) / tunedFor;

/** The variance between sweeps cannot be estimated from fewer. */
export const leastSweeps = 14;
/** Equal differences leave about this much variance behind, through rounding alone. */
const zeroVariance = 1e-24;

/** The interval around the mean of `n` observations. `comparisons` intervals share the 5% chance of error. */
export function confidenceSequence(centre: number, variance: number, n: number, comparisons: number = 1): Interval {
  const spread = n * rhoSquared + 1;
  const logarithm = Math.log((comparisons * Math.sqrt(spread)) / alpha);
  const radius = Math.sqrt(variance) * Math.sqrt(((2 * spread) / (n * n * rhoSquared)) * logarithm);
  return [centre - radius, centre + radius];
}

/**
 * The interval on which a claim may rest, or null if the data allow none. A day's forecasts come from one run and move
 * together, so it uses the variance between sweeps where that is larger than the variance between events.
 */
export function claimInterval(summary: EventSummary, rules: Rules, comparisons: number): Interval | null {
  const { events, sweeps, mean } = summary;
  const variance = Math.max(summary.eventVariance, summary.sweepVariance);
  if (events < rules.confirm_min_events || sweeps < leastSweeps || variance < zeroVariance) return null;
  return confidenceSequence(mean, variance, events, comparisons);
}
