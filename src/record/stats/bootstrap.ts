import type { Rules } from "../../contract/rules.js";
import type { Interval } from "../../contract/standings.js";

export type BootstrapRules = Pick<Rules, "bootstrap_resamples" | "bootstrap_seed">;

const mulberry32Increment = 0x6d2b79f5;

/** The 95% percentile interval of the mean of one or more rows. The same rows in the same order give the same digits. */
export function bootstrapInterval(rows: readonly number[], rules: BootstrapRules): Interval {
  const values = Float64Array.from(rows);
  return middleOf(startStatesOf(rows.length, rules).map((state) => resampledSum(values, state) / rows.length));
}

/** The intervals of two columns of equal length. Both would draw the same rows, so two cost little more than one. */
export function bootstrapIntervals(
  first: readonly number[],
  second: readonly number[],
  rules: BootstrapRules,
): [Interval, Interval] {
  // Side by side, a row's two values are one read from memory.
  const rows = new Float64Array(2 * first.length).map((_, at) => (at % 2 === 0 ? first : second)[at >> 1] as number);
  const sums = startStatesOf(first.length, rules).map((state) => resampledSums(rows, state));
  const intervalOf = (column: 0 | 1): Interval => middleOf(sums.map((both) => both[column] / first.length));
  return [intervalOf(0), intervalOf(1)];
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

function resampledSums(rows: Float64Array, startState: number): [number, number] {
  const draws = rows.length >> 1;
  const rowsPerOutput = draws / 2 ** 32;
  const increment = mulberry32Increment | 0;
  let state = startState | 0;
  let firstSum = 0;
  let secondSum = 0;
  for (let draw = 0; draw < draws; draw += 1) {
    state = (state + increment) | 0;
    const at = (mulberry32Output(state) * rowsPerOutput) << 1;
    firstSum += rows[at] as number;
    secondSum += rows[at | 1] as number;
  }
  return [firstSum, secondSum];
}

function mulberry32Output(state: number): number {
  let mixed = Math.imul(state ^ (state >>> 15), state | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return (mixed ^ (mixed >>> 14)) >>> 0;
}
