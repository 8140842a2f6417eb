import type { Interval } from "../../contract/standings.js";
import { mean, sumOf } from "./aggregate.js";

const alpha = 0.05;
/** The number of observations at which the sequence is tightest, relative to a fixed-sample interval. */
const tunedFor = 500;
const rhoSquared = (-2 * Math.log(alpha) + Math.log(1 - 2 * Math.log(alpha))) / tunedFor;

/**
 * A 95% interval for the mean of two or more values that stays valid however often it is read: the asymptotic
 * confidence sequence of Waudby-Smith and others.
 */
export function confidenceSequence(values: readonly number[]): Interval {
  const n = values.length;
  const centre = mean(values);
  const deviation = Math.sqrt(sumOf(values, (value) => (value - centre) ** 2) / (n - 1));
  const spread = n * rhoSquared + 1;
  const radius = deviation * Math.sqrt(((2 * spread) / (n * n * rhoSquared)) * Math.log(Math.sqrt(spread) / alpha));
  return [centre - radius, centre + radius];
}
