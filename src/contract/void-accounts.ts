// The params that say what the operator knew on voiding, and whom that helped.

import type { Verdict } from "./standings.js";

export type ProfitChange = { agent: string; name: string; change_micros: number };

/** What the operator could know on voiding a round, or on reversing that. */
export type RoundAccount = {
  exchange_unreachable: boolean;
  /** Null unless the result was known. */
  profits: ProfitChange[] | null;
};

export type PlaceParams = {
  agent: string;
  name: string;
  rank: number | null;
  rank_range: [number, number] | null;
  rank_score: number | null;
  coverage: number | null;
  answered: number | null;
  verdict: Verdict;
  confirmed: boolean;
  beats_names: string[];
};

/** The same for a sweep. `before` and `after` have the same agents, and are empty if no known result changes the table. */
export type SweepAccount = {
  exchange_unreachable: boolean;
  markets: number;
  known_results: number;
  before: PlaceParams[];
  after: PlaceParams[];
};
