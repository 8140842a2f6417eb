import type { Format } from "../formats.js";
import type { Arithmetic } from "./arithmetic.js";
import { claimInterval, confidenceSequence } from "./confidence-sequence.js";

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

/** What the standings and every new export use. */
export const currentArithmetic: Arithmetic = {
  confirmingInterval: claimInterval,
  // A skipped market adds 0, as copying its price would, so skipping gains nothing.
  rankScore: ({ totalDifference, accountableMarkets }) =>
    accountableMarkets === 0 ? null : totalDifference / accountableMarkets,
  metricDescription:
    "Mean Brier score of the sealed daily forecasts, lower being better, ranked by rank_score: its total difference " +
    "from the market's prices, divided by the number of markets offered.",
  isRankedBettor: (bets, played, rules) => played > 0 && bets / played >= rules.min_coverage,
};

export const arithmeticByFormat: Record<Format, Arithmetic> = { 1: format1Arithmetic, 2: currentArithmetic };
