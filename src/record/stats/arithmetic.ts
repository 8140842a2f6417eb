import type { RuleBook, Rules } from "../../contract/rules.js";
import type { Interval, RankRange, Verdict } from "../../contract/standings.js";
import { sideOfZero } from "../../contract/standings.js";
import { claimInterval } from "./confidence-sequence.js";
import type { EventSummary } from "./event-summary.js";

/** What a forecaster's rank may depend on. */
export interface RankInputs {
  n: number;
  /** The sum of its Brier scores minus the crowd's, on the markets that it forecast. */
  totalDifference: number;
  /** The scored markets that it was offered, with those of runs that only it says were lost to infrastructure. */
  accountableMarkets: number;
  coverage: number | null;
  answered: number | null;
}

/**
 * The steps of the statistics that an export format may correct. `verify` must still get an old export's figures, so a
 * calculation that changes a released figure becomes a member here, and its old form stays in legacy/arithmetic.ts.
 */
export interface Arithmetic {
  /** The interval that confirms a verdict, as one of `comparisons` that must hold together. Null with too little data. */
  confirmingInterval(summary: EventSummary, rules: Rules, comparisons: number): Interval | null;
  /** What the confirming intervals of the ordinary and the strict reading allow to be claimed. */
  confirmedSide(ordinary: Interval | null, strict: Interval | null): Verdict;
  /** The range of ranks that is published, given that of each reading. */
  rankRange(ordinary: RankRange, strict: RankRange): RankRange;
  /** The share that must reach `min_coverage` for a rank. */
  shareForRank(inputs: RankInputs): number | null;
  /** What forecasters are ranked by, lowest first. Null without a score. */
  rankScore(inputs: RankInputs): number | null;
  /** The sentence that describes that ranking in an export. */
  metricDescription: string;
  /** Whether an agent that made `bets` in `played` rounds has a rank in the betting table. */
  isRankedBettor(bets: number, played: number, rules: Rules): boolean;
}

/** The terms on which a record's statistics are worked out. */
export interface Method {
  ruleBook: RuleBook;
  arithmetic: Arithmetic;
}

/** What the standings and every new export use. */
export const currentArithmetic: Arithmetic = {
  confirmingInterval: claimInterval,
  confirmedSide: (ordinary, strict) =>
    sideOfZero(ordinary) === sideOfZero(strict) ? sideOfZero(strict) : "inconclusive",
  rankRange: (ordinary, strict) => [Math.min(ordinary[0], strict[0]), Math.max(ordinary[1], strict[1])],
  shareForRank: ({ answered }) => answered,
  // A skipped market adds 0, as copying its price would, so skipping gains nothing.
  rankScore: ({ totalDifference, accountableMarkets }) =>
    accountableMarkets === 0 ? null : totalDifference / accountableMarkets,
  metricDescription:
    "Mean Brier score of the sealed daily forecasts, lower being better, ranked by rank_score: its total difference " +
    "from the market's prices, divided by the number of markets offered.",
  isRankedBettor: (bets, played, rules) => played > 0 && bets / played >= rules.min_coverage,
};
