import { type CrowdComparison, sideOfZero } from "../../contract/standings.js";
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

/**
 * `rows` must be sorted by date, then market id as text, for the bootstrap. `strictRows` are those of the strict reading,
 * which has every market that `rows` have. Null if there are no `rows`.
 */
export function compare(
  rows: readonly Difference[],
  strictRows: readonly Difference[],
  { ruleBook, arithmetic }: Method,
): CrowdComparison | null {
  const { rules } = ruleBook;
  if (rows.length === 0) return null;
  const differences = rows.map((row) => row.difference);
  const ci = bootstrapInterval(differences, rules);
  const verdict = rows.length < rules.min_scored_forecasts ? "inconclusive" : sideOfZero(ci);
  const groups = marketGroupsOf(rows);
  const summary = summariseByEvent(Float64Array.from(differences), groups);
  const sequence = arithmetic.confirmingInterval(summary, rules, 1);

  const strictDifferences = strictRows.map((row) => row.difference);
  const strictGroups = strictRows.length === rows.length ? groups : marketGroupsOf(strictRows);
  const strictSummary = summariseByEvent(Float64Array.from(strictDifferences), strictGroups);
  const strict = {
    meanDiff: mean(strictDifferences),
    interval: arithmetic.confirmingInterval(strictSummary, rules, 1),
  };
  return {
    meanDiff: mean(differences),
    ci,
    signTestP: signTestP(differences),
    verdict,
    confirmed: verdict !== "inconclusive" && arithmetic.confirmedSide(sequence, strict.interval) === verdict,
    events: summary.events,
    sequence,
    strict,
  };
}
