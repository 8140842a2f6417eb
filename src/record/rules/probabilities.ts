import type { Redact } from "../../contract/agent.js";
import type { Answer } from "../../contract/records.js";
import { roundTo, toProbabilities } from "../../contract/units.js";
import { outcomeFinder } from "./labels.js";
import { WrittenObject } from "./written-json.js";

/** The numbers of one row of an answer, in the order of the market's outcomes. */
export interface RowValues {
  values: (number | undefined)[];
  total: number;
  hasPercentSign: boolean;
}

type Miss = { missed: string };

const numeral = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)\s*(%?)$/i;
const maxFractionTotal = 1.1;

export function readValues(given: unknown, outcomes: string[]): RowValues | Miss {
  if (!(given instanceof WrittenObject)) return { missed: "no probabilities" };
  const values: (number | undefined)[] = outcomes.map(() => undefined);
  const strays: (number | undefined)[] = [];
  const indexOf = outcomeFinder(outcomes);
  let hasPercentSign = false;
  for (const [label, raw] of given.entries) {
    const index = indexOf(label);
    const number = numberOf(raw);
    if (index < 0) strays.push(number?.value);
    else if (!number) return { missed: "a value is not a number" };
    else if (number.value < 0) return { missed: "a value is negative" };
    else if (values[index] !== undefined) return { missed: "an outcome is given twice" };
    else {
      values[index] = number.value;
      hasPercentSign ||= number.hasPercentSign;
    }
  }
  const total = sumOf(values);
  // A stray key is only a remark if every outcome has a value, and no share of the whole went to that key.
  const areRemarks = !values.includes(undefined) && (total === 1 || total === 100 || !strays.some(Boolean));
  return strays.length > 0 && !areRemarks
    ? { missed: "a label matches no outcome" }
    : { values, total, hasPercentSign };
}

export function isInPercent({ total, hasPercentSign }: RowValues): boolean {
  return hasPercentSign || total > maxFractionTotal;
}

/** A row's forecast. `percentShare` is the share of the answer's rows that are in percentages. */
export function answerOf(row: RowValues, percentShare: number, redact: Redact): Answer {
  const { values, total } = row;
  const known = values.filter((value) => value !== undefined);
  const whole = isInPercent(row) ? 100 : 1;
  if (values.length === 2 && known.length === 1) {
    if (total > 100) return { missed: "a value is over 100%" };
    if (whole === 1 && mayBePercent(total, percentShare)) return { missed: "a lone value may be a percentage" };
    return { probabilities: toProbabilities(values.map((value) => value ?? Math.max(0, whole - total))) };
  }
  if (known.length < values.length) return { missed: "an outcome has no probability" };
  const share = roundTo(total / whole, 11);
  if (share < 0.9 || share > maxFractionTotal)
    return { missed: `the values add up to ${redact(String(total))}${row.hasPercentSign ? "%" : ""}` };
  // 95 and 0.05 add up to nearly 100 as they stand, but were meant as 95% and 5%.
  const rescaledTotal = sumOf(known.map((each) => (each < 1 ? each * 100 : each)));
  const isMixed = whole === 100 && Math.abs(rescaledTotal - 100) < Math.abs(total - 100);
  return isMixed ? { missed: "the values mix percentages and fractions" } : { probabilities: toProbabilities(known) };
}

/** A lone 1 is certainty or its near opposite, so one row in percentages is enough to put it in doubt. */
function mayBePercent(lone: number, percentShare: number): boolean {
  if (lone > 1) return true;
  return lone === 1 ? percentShare > 0 : lone > 0 && percentShare > 0.5;
}

function numberOf(raw: unknown): { value: number; hasPercentSign: boolean } | null {
  const match = typeof raw === "string" || typeof raw === "number" ? numeral.exec(String(raw).trim()) : null;
  const value = Number(match?.[1]);
  return Number.isFinite(value) ? { value, hasPercentSign: match?.[2] === "%" } : null;
}

function sumOf(values: (number | undefined)[]): number {
  return roundTo(
    values.reduce((sum: number, value) => sum + (value ?? 0), 0),
    9,
  );
}
