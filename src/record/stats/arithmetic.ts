import type { Rules } from "../../contract/rules.js";
import type { Interval } from "../../contract/standings.js";
import type { EventSummary } from "./event-summary.js";

/** What a forecaster's rank may depend on. */
export interface RankInputs {
  n: number;
  /** The sum of its Brier scores minus the crowd's, on the markets that it forecast. */
  totalDifference: number;
  /** The scored markets that it was offered, with those of runs that only it says were lost to infrastructure. */
  accountableMarkets: number;
}

/**
 * The steps of the statistics that an export format may correct. `verify` must still get an old export's figures, so a
 * calculation that changes a released figure becomes a member here, and its old form stays in arithmetic-by-format.ts.
 */
export interface Arithmetic {
  /** The interval that confirms a verdict, as one of `comparisons` that must hold together. Null with too little data. */
  confirmingInterval(summary: EventSummary, rules: Rules, comparisons: number): Interval | null;
  /** What forecasters are ranked by, lowest first. Null without a score. */
  rankScore(inputs: RankInputs): number | null;
  /** The sentence that describes that ranking in an export. */
  metricDescription: string;
  /** Whether an agent that made `bets` in `played` rounds has a rank in the betting table. */
  isRankedBettor(bets: number, played: number, rules: Rules): boolean;
}
