import { type CrowdComparison, type Interval, sideOfZero } from "../../contract/standings.js";
import { mean } from "./aggregate.js";
import type { Method } from "./arithmetic.js";
import { marketGroupsOf, summariseByEvent } from "./event-summary.js";
import { signTestP } from "./sign-test.js";
import { noWait, waitOf } from "./wait.js";

/** One forecaster's Brier score minus another's on one market. */
export interface Difference {
  event: string;
  /** The date of its sweep. */
  date: string;
  difference: number;
}

/**
 * Compares by one or more `rows`, in order of date, whose bootstrap interval is `ci`. `strictRows` are those of the strict
 * reading, which has every market that `rows` have.
 */
export function compare(
  rows: readonly Difference[],
  strictRows: readonly Difference[],
  ci: Interval,
  { ruleBook: { rules }, arithmetic }: Method,
): CrowdComparison {
  const differences = rows.map((row) => row.difference);
  const verdict = rows.length < rules.min_scored_forecasts ? "inconclusive" : sideOfZero(ci);
  const groups = marketGroupsOf(rows);
  const summary = summariseByEvent(new Float64Array(differences), groups);
  const sequence = arithmetic.confirmingInterval(summary, rules, 1);

  const strictDifferences = strictRows.map((row) => row.difference);
  const strictGroups = strictRows.length === rows.length ? groups : marketGroupsOf(strictRows);
  const strictSummary = summariseByEvent(new Float64Array(strictDifferences), strictGroups);
  const strict = {
    meanDiff: mean(strictDifferences),
    interval: arithmetic.confirmingInterval(strictSummary, rules, 1),
  };
  const meanDiff = mean(differences);
  const confirmed = verdict !== "inconclusive" && arithmetic.confirmedSide(sequence, strict.interval) === verdict;
  const wait = waitOf(summary, strictSummary, 1, rules, arithmetic);
  // The bootstrap weighs markets where the sequences weigh events, and a confirmed verdict needs it too.
  const bootstrapAgrees = wait.sweepsToVerdict === 0 ? confirmed : Math.sign(meanDiff) === Math.sign(summary.mean);
  return {
    meanDiff,
    ci,
    signTestP: signTestP(differences),
    verdict,
    confirmed,
    events: summary.events,
    sequence,
    strict,
    ...(wait.sweepsToVerdict === null || bootstrapAgrees ? wait : noWait("bootstrap")),
  };
}
