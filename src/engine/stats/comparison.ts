import type { Rules } from "../../contract/rules.js";
import type { CrowdComparison, Interval, Verdict } from "../../contract/standings.js";
import { groupBy, mean } from "./aggregate.js";
import type { Arithmetic, Difference } from "./arithmetic.js";
import { bootstrapInterval } from "./bootstrap.js";
import { signTestP } from "./sign-test.js";

/** `rows` must be sorted by date, then market id as text, for the bootstrap. Null if there are none. */
export function compare(rows: readonly Difference[], rules: Rules, arithmetic: Arithmetic): CrowdComparison | null {
  if (rows.length === 0) return null;
  const differences = differencesOf(rows);
  const ci = bootstrapInterval(differences, rules);
  const verdict = rows.length < rules.min_scored_forecasts ? "inconclusive" : sideOfZero(ci);
  const sequence = arithmetic.confirmingInterval(rows, rules);
  return {
    meanDiff: mean(differences),
    ci,
    signTestP: signTestP(differences),
    verdict,
    confirmed: verdict !== "inconclusive" && sequence !== null && sideOfZero(sequence) === verdict,
    events: new Set(rows.map((row) => row.event)).size,
    sequence,
  };
}

/** The mean difference of each event. Markets of one event move together, so each event is one observation. */
export function eventMeansOf(rows: readonly Difference[]): number[] {
  return [...groupBy(rows, (row) => row.event).values()].map((group) => mean(differencesOf(group)));
}

function differencesOf(rows: readonly Difference[]): number[] {
  return rows.map((row) => row.difference);
}

function sideOfZero([low, high]: Interval): Verdict {
  if (high < 0) return "better";
  return low > 0 ? "worse" : "inconclusive";
}
