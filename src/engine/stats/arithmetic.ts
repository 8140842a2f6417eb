import type { Rules } from "../../contract/rules.js";
import type { BettingStanding, ForecastStanding, Interval } from "../../contract/standings.js";

/** One forecaster's Brier score minus another's on one market. */
export interface Difference {
  event: string;
  difference: number;
}

type UnrankedBettor = Omit<BettingStanding, "rank">;

/**
 * The steps of the statistics that an export format may correct. `verify` must still get an old export's figures, so a
 * calculation that changes a released figure becomes a member here, and its old form stays in arithmetic-by-format.ts.
 */
export interface Arithmetic {
  /** The interval that confirms a verdict, or null with too little data. */
  confirmingInterval(rows: readonly Difference[], rules: Rules): Interval | null;
  /** What forecasters are ranked by, lowest first. Null without a score. */
  rankScore(row: Omit<ForecastStanding, "rank">): number | null;
  /** The sentence that describes that ranking in an export. */
  metricDescription: string;
  /** Orders the betting table, best first. */
  compareBettors(left: UnrankedBettor, right: UnrankedBettor): number;
}
