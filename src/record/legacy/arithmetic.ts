import type { Format } from "../formats.js";
import type { Arithmetic } from "../stats/arithmetic.js";
import { currentArithmetic } from "../stats/arithmetic.js";
import { confidenceSequence } from "../stats/confidence-sequence.js";

/** Released, so its results must never change. */
const format1Arithmetic: Arithmetic = {
  confirmingInterval: ({ events, mean, eventVariance }, rules) =>
    events < rules.confirm_min_events ? null : confidenceSequence(mean, eventVariance, events),
  rankScore: ({ n, totalDifference }) => (n === 0 ? null : totalDifference / n),
  metricDescription:
    "Mean Brier score of the sealed daily forecasts, lower being better, ranked by its difference from the market's " +
    "prices on the same markets.",
  isRankedBettor: () => true,
};

export const arithmeticByFormat: Record<Format, Arithmetic> = {
  1: format1Arithmetic,
  2: currentArithmetic,
  3: currentArithmetic,
};
