import type { Interval } from "../../contract/standings.js";
import type { Format } from "../format/versions.js";
import type { Arithmetic } from "./arithmetic.js";
import { winRateOf } from "./betting-table.js";
import { eventMeansOf } from "./comparison.js";
import { confidenceSequence } from "./confidence-sequence.js";

/** Released, so its results must never change. */
const format1Arithmetic: Arithmetic = {
  confirmingInterval(rows, rules): Interval | null {
    const eventMeans = eventMeansOf(rows);
    return eventMeans.length < rules.confirm_min_events ? null : confidenceSequence(eventMeans);
  },
  rankScore: (row) => row.vsCrowd?.meanDiff ?? null,
  metricDescription:
    "Mean Brier score of the sealed daily forecasts, lower being better, ranked by its difference from the market's " +
    "prices on the same markets.",
  compareBettors: (left, right) => right.profit - left.profit || winRateOf(right) - winRateOf(left),
};

/** What the standings and every new export use. A correction overrides a member here. */
export const currentArithmetic: Arithmetic = { ...format1Arithmetic };

export const arithmeticByFormat: Record<Format, Arithmetic> = { 1: format1Arithmetic, 2: currentArithmetic };
