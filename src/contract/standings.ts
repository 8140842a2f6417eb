import type { Duel } from "./records.js";

/** The name of the market's own row in the tables. The export publishes it, so it cannot change. */
export const crowdName = "The Crowd";

export type Interval = [low: number, high: number];
export type Verdict = "better" | "worse" | "inconclusive";
/** Pairs of time and running value, thinned for plotting. */
export type Series = [atMs: number, value: number][];

export interface CrowdComparison {
  /** The mean of the agent's Brier score minus the crowd's, so negative is better. */
  meanDiff: number;
  ci: Interval;
  signTestP: number;
  verdict: Verdict;
  /** The verdict also holds under the confidence sequence, an interval that stays valid however often it is read. */
  confirmed: boolean;
  /** The number of distinct events among the markets compared. */
  events: number;
  /** The confidence sequence, or null with too few events. */
  sequence: Interval | null;
}

export interface ForecastStanding {
  agent: string;
  name: string;
  /** Null if the agent has no score, or its coverage is too low for a rank. */
  rank: number | null;
  n: number;
  offered: number;
  coverage: number | null;
  lostToInfrastructure: number;
  brier: number | null;
  ci: Interval | null;
  vsCrowd: CrowdComparison | null;
  /** The running mean difference from the crowd. */
  diffSeries: Series;
}

/** A contestant's forecasts while it was configured with one model. */
export interface ModelStanding extends Omit<ForecastStanding, "rank" | "diffSeries"> {
  model: string;
}

/** A duel's scores, over the scored markets that both models forecast. */
export interface DuelResult {
  n: number;
  oldBrier: number | null;
  newBrier: number | null;
  /** The new model compared with the old, as an agent is compared with the crowd. */
  newVsOld: CrowdComparison | null;
}

export interface DuelStanding extends Duel {
  /** Null until every market of its sweep has ended. */
  result: DuelResult | null;
}

export interface BettingRecord {
  name: string;
  played: number;
  wins: number;
  losses: number;
  pushes: number;
  /** In tokens. */
  profit: number;
  profitSeries: Series;
}

export interface BettingStanding extends BettingRecord {
  agent: string;
  rank: number;
  noBets: number;
  staked: number;
  roi: number;
  streak: number;
}

/** Everything that an agent has used, self-checks and void rounds included. A total is null if no run gave one. */
export interface Spending {
  agent: string;
  name: string;
  runs: number;
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  /** Runs that gave no cost. If there are any, `costUsd` is a lower bound. */
  runsWithUnknownCost: number;
  modelSwitches: number;
}

/** All-time results, over only the rounds and sweeps that count. */
export interface Standings {
  rehearsal: boolean;
  forecasts: ForecastStanding[];
  forecastsByModel: ModelStanding[];
  crowdForecast: { n: number; brier: number | null; ci: Interval | null };
  marketsResolved: number;
  marketsOpen: number;
  sweeps: number;
  duels: DuelStanding[];
  betting: BettingStanding[];
  crowdBetting: BettingRecord;
  roundsCounted: number;
  spending: Spending[];
}

/** What voiding a round would do to one agent's line in the betting table. Profits are in tokens. */
export interface StandingChange {
  agent: string;
  name: string;
  profitBefore: number;
  profitAfter: number;
  rankBefore: number;
  rankAfter: number;
}
