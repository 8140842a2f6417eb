import type { CrowdComparison, Interval, Verdict } from "../../contract/standings.js";
import { mean } from "./aggregate.js";
import type { Method } from "./arithmetic.js";
import { bootstrapInterval } from "./bootstrap.js";
import { marketGroupsOf, summariseByEvent } from "./event-summary.js";
import { signTestP } from "./sign-test.js";

/** One forecaster's Brier score minus another's on one market. */
export interface Difference {
  event: string;
  /** The date of its sweep. */
  date: string;
  difference: number;
}

/** `rows` must be sorted by date, then market id as text, for the bootstrap. Null if there are none. */
export function compare(rows: readonly Difference[], { ruleBook, arithmetic }: Method): CrowdComparison | null {
  const { rules } = ruleBook;
  if (rows.length === 0) return null;
  const differences = rows.map((row) => row.difference);
  const ci = bootstrapInterval(differences, rules);
  const verdict = rows.length < rules.min_scored_forecasts ? "inconclusive" : sideOfZero(ci);
  const summary = summariseByEvent(Float64Array.from(differences), marketGroupsOf(rows));
  const sequence = arithmetic.confirmingInterval(summary, rules, 1);
  return {
    meanDiff: mean(differences),
    ci,
    signTestP: signTestP(differences),
    verdict,
    confirmed: verdict !== "inconclusive" && sequence !== null && sideOfZero(sequence) === verdict,
    events: summary.events,
    sequence,
  };
}

function sideOfZero([low, high]: Interval): Verdict {
  if (high < 0) return "better";
  return low > 0 ? "worse" : "inconclusive";
}
