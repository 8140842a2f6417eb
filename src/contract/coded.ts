// What a public entry says, as data from which any language can word it. The export publishes these keys as they are.

import type { Verdict } from "./standings.js";

type Scalar = string | number | boolean | null;
type Row = Record<string, Scalar | Scalar[]>;
export type Params = Record<string, Scalar | Scalar[] | Row | Row[]>;

/** Both are null in an entry that Pitboss 0.2.0 or earlier made. */
export interface Coded {
  code: string | null;
  params: Params | null;
}

export const uncoded: Coded = { code: null, params: null };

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
