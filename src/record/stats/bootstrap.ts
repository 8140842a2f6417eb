import type { Rules } from "../../contract/rules.js";
import type { Interval } from "../../contract/standings.js";

export type BootstrapRules = Pick<Rules, "bootstrap_resamples" | "bootstrap_seed">;

const mulberry32Increment = 0x6d2b79f5;

/** The 95% percentile interval of the mean of one or more rows. The same rows in the same order give the same digits. */
export function bootstrapInterval(rows: readonly number[], rules: BootstrapRules): Interval {
  const values = Float64Array.from(rows);
  return middleOf(startStatesOf(rows.length, rules).map((state) => resampledSum(values, state) / rows.length));
}

/**
 * The intervals of two columns of equal length, and of a third that is no longer, or null if that is empty. Every
 * bootstrap reads the same stream of random numbers from its start, so one pass serves all three, with the same digits.
 */
export function bootstrapIntervals(
  first: readonly number[],
  second: readonly number[],
  shorter: readonly number[],
  { bootstrap_resamples: resamples, bootstrap_seed: seed }: BootstrapRules,
): [Interval, Interval, Interval | null] {
  // Side by side, a row's two values are one read from memory.
  const pairs = new Float64Array(2 * first.length).map((_, at) => (at % 2 === 0 ? first : second)[at >> 1] as number);
  const third = Float64Array.from(shorter.length > 0 ? shorter : first);
  const means: [number[], number[], number[]] = [[], [], []];
  const sums = new Float64Array(3);
  const endResample = (column: 0 | 1 | 2, rows: number): void => {
    if (means[column].length < resamples) means[column].push((sums[column] as number) / rows);
    sums[column] = 0;
  };
  for (let drawn = 0; drawn < resamples * first.length; ) {
    // Up to the end of either one's resample. Once the third has all of its own, its sum is ignored.
    const thirdLeft = means[2].length < resamples ? third.length - (drawn % third.length) : Infinity;
    const draws = Math.min(first.length - (drawn % first.length), thirdLeft);
    addDraws(sums, pairs, third, (seed + Math.imul(drawn, mulberry32Increment)) | 0, draws);
    drawn += draws;
    if (drawn % first.length === 0) for (const column of [0, 1] as const) endResample(column, first.length);
    if (drawn % third.length === 0) endResample(2, third.length);
  }
  return [middleOf(means[0]), middleOf(means[1]), shorter.length > 0 ? middleOf(means[2]) : null];
}

/** Mulberry32's state is a counter, so each resample can start from its own place in the stream. */
function startStatesOf(rows: number, { bootstrap_resamples, bootstrap_seed }: BootstrapRules): number[] {
  return Array.from(
    { length: bootstrap_resamples },
    (_, resample) => (bootstrap_seed + Math.imul(resample * rows, mulberry32Increment)) | 0,
  );
}

function middleOf(means: number[]): Interval {
  const sorted = Float64Array.from(means).sort();
  const fortieth = (part: number): number => sorted[Math.floor((sorted.length * part) / 40)] as number;
  return [fortieth(1), fortieth(39)];
}

function resampledSum(values: Float64Array, startState: number): number {
  const rowsPerOutput = values.length / 2 ** 32;
  // Copied into locals, because V8 would read a module's constant again on every draw.
  const increment = mulberry32Increment | 0;
  const draws = values.length;
  let state = startState | 0;
  let sum = 0;
  for (let draw = 0; draw < draws; draw += 1) {
    state = (state + increment) | 0;
    sum += values[(mulberry32Output(state) * rowsPerOutput) | 0] as number;
  }
  return sum;
}

function addDraws(
  sums: Float64Array,
  pairs: Float64Array,
  third: Float64Array,
  startState: number,
  draws: number,
): void {
  const pairsPerOutput = (pairs.length >> 1) / 2 ** 32;
  const thirdsPerOutput = third.length / 2 ** 32;
  const increment = mulberry32Increment | 0;
  let state = startState | 0;
  let firstSum = sums[0] as number;
  let secondSum = sums[1] as number;
  let thirdSum = sums[2] as number;
  for (let draw = 0; draw < draws; draw += 1) {
    state = (state + increment) | 0;
    const output = mulberry32Output(state);
    const at = (output * pairsPerOutput) << 1;
    firstSum += pairs[at] as number;
    secondSum += pairs[at | 1] as number;
    thirdSum += third[(output * thirdsPerOutput) | 0] as number;
  }
  sums[0] = firstSum;
  sums[1] = secondSum;
  sums[2] = thirdSum;
}

function mulberry32Output(state: number): number {
  let mixed = Math.imul(state ^ (state >>> 15), state | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return (mixed ^ (mixed >>> 14)) >>> 0;
}
