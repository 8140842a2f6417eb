import { sideOfZero } from "../../contract/standings.js";
import type { Format } from "../formats.js";
import type { Arithmetic } from "../stats/arithmetic.js";
import { currentArithmetic } from "../stats/arithmetic.js";
import { confidenceSequence } from "../stats/confidence-sequence.js";

// These are released, so their results must never change.

const format2Arithmetic: Arithmetic = {
  ...currentArithmetic,
  confirmedSide: sideOfZero,
  rankRange: (ordinary) => ordinary,
  shareForRank: ({ coverage }) => coverage,
};

const format1Arithmetic: Arithmetic = {
  ...format2Arithmetic,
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
  2: format2Arithmetic,
  3: currentArithmetic,
};
