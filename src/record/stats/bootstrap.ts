import type { Rules } from "../../contract/rules.js";
import type { Interval } from "../../contract/standings.js";

export type BootstrapRules = Pick<Rules, "bootstrap_resamples" | "bootstrap_seed">;

const mulberry32Increment = 0x6d2b79f5;

/** The 95% percentile interval of the mean of one or more rows. The same rows in the same order give the same digits. */
export function bootstrapInterval(rows: readonly number[], rules: BootstrapRules): Interval {
  const values = Float64Array.from(rows);
  const means = new Float64Array(rules.bootstrap_resamples);
  for (let resample = 0; resample < means.length; resample += 1) {
    const state = rules.bootstrap_seed + Math.imul(resample * values.length, mulberry32Increment);
    means[resample] = resampledSum(values, state) / values.length;
  }
  means.sort();
  const fortieth = (part: number): number => means[Math.floor((means.length * part) / 40)] as number;
  return [fortieth(1), fortieth(39)];
}

/** Mulberry32's state is a counter, so a resample can start from its own place in the stream. */
function resampledSum(values: Float64Array, startState: number): number {
  const rowsPerOutput = values.length / 2 ** 32;
  // Copied into locals, because V8 would read a module's constant again on every draw.
  const increment = mulberry32Increment | 0;
  const draws = values.length;
  let state = startState | 0;
  let sum = 0;
  for (let draw = 0; draw < draws; draw += 1) {
    state = (state + increment) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    const output = (mixed ^ (mixed >>> 14)) >>> 0;
    sum += values[(output * rowsPerOutput) | 0] as number;
  }
  return sum;
}
