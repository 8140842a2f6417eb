import type { Rules } from "../../contract/rules.js";
import type { CrowdComparison, Interval, Verdict } from "../../contract/standings.js";
import { groupBy, mean } from "./aggregate.js";
import { bootstrapInterval } from "./bootstrap.js";
import { confidenceSequence } from "./confidence-sequence.js";
import { signTestP } from "./sign-test.js";

/** One forecaster's Brier score minus another's on one market. */
export interface Difference {
  event: string;
  difference: number;
}

export interface Comparison extends CrowdComparison {
  events: number;
  /** Null with too few events. */
  sequence: Interval | null;
}

/** Rows come by date, then market id as text. Null without any. */
export function compare(rows: readonly Difference[], rules: Rules): Comparison | null {
  if (rows.length === 0) return null;
  const differences = differencesOf(rows);
  const ci = bootstrapInterval(differences, rules);
  const verdict = rows.length < rules.min_scored_forecasts ? "inconclusive" : sideOfZero(ci);
  // Markets of one event move together, so each event is one observation.
  const eventMeans = [...groupBy(rows, (row) => row.event).values()].map((group) => mean(differencesOf(group)));
  const sequence = eventMeans.length < rules.confirm_min_events ? null : confidenceSequence(eventMeans);
  return {
    meanDiff: mean(differences),
    ci,
    signTestP: signTestP(differences),
    verdict,
    confirmed: verdict !== "inconclusive" && sequence !== null && sideOfZero(sequence) === verdict,
    events: eventMeans.length,
    sequence,
  };
}

function differencesOf(rows: readonly Difference[]): number[] {
  return rows.map((row) => row.difference);
}

function sideOfZero([low, high]: Interval): Verdict {
  if (high < 0) return "better";
  return low > 0 ? "worse" : "inconclusive";
}
