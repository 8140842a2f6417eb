import type { CostTotal } from "./money.js";
import type { Duel } from "./records.js";

/** The name of the market's own row in the tables. The export publishes it, so it cannot change. */
export const crowdName = "The Crowd";

export type Interval = [low: number, high: number];
export type Verdict = "better" | "worse" | "inconclusive";
/** Pairs of time and running value, thinned for plotting. */
export type Series = [atMs: number, value: number][];

/** A comparison with the operator's voids and excuses undone, and the crowd as it stood when each sweep ended. */
export interface StrictReading {
  meanDiff: number;
  /** Its confidence sequence, or null with too little data. */
  interval: Interval | null;
}

/** A longer wait is not estimated. */
export const mostSweepsToVerdict = 1000;

/**
 * Why a wait has no figure. `no-interval` is for a difference that never varies, and for a slice. `strict-reading` and
 * `bootstrap` name the test that would deny the verdict.
 */
export const noEstimates = [
  "too-few-events",
  "no-gap",
  "no-interval",
  "too-far",
  "strict-reading",
  "bootstrap",
] as const;
export type NoEstimate = (typeof noEstimates)[number];

/** How long a confirmed verdict would take, if each reading's mean, variance and events per sweep stayed as they are. */
export interface Wait {
  /** Further sweeps. It is 0 exactly when the verdict is confirmed. */
  sweepsToVerdict: number | null;
  /** Null where there is a figure. */
  noEstimate: NoEstimate | null;
}

/** An agent's forecasts beside the crowd's, with each market's closing price in place of its result. */
export interface CloseComparison {
  /** The scored forecasts whose market has a closing price. */
  n: number;
  /** Negative means that the market moved towards the agent. */
  meanDiff: number;
  ci: Interval;
}

export interface CrowdComparison extends Wait {
  /** The mean of the agent's Brier score minus the crowd's, so negative is better. */
  meanDiff: number;
  ci: Interval;
  signTestP: number;
  verdict: Verdict;
  /** The verdict also holds under both readings' confidence sequences, which stay valid however often they are read. */
  confirmed: boolean;
  /** The number of distinct events among the markets compared. */
  events: number;
  /** The confidence sequence, or null with too few events. */
  sequence: Interval | null;
  strict: StrictReading;
}

export type RankRange = [best: number, worst: number];

/** Two contestants, on the scored markets that both forecast. */
export interface Pair extends Wait {
  a: string;
  b: string;
  /** The number of those markets, of their events, and of the sweeps in which the events first appear. */
  n: number;
  events: number;
  sweeps: number;
  /** The mean over events of a's Brier score minus b's, so negative favours a. It is 0 if `n` is. */
  meanDiff: number;
  /** It stays valid however often it is read, for all pairs together. Null with too little data, and in a slice. */
  interval: Interval | null;
  /** The key of the one that beats the other, if both readings' intervals exclude zero on its side. */
  winner: string | null;
  strict: StrictReading;
}

/** A part of the record. Its figures are exploratory: anyone who tries enough slices finds one that flatters. */
export interface Slice {
  /** Counted from 1. */
  season?: number | undefined;
  /** The first UTC date. */
  since?: string | undefined;
  category?: string | undefined;
  /** Only the play before Season 1, which otherwise never counts. */
  preSeason?: boolean | undefined;
}

/** A model's id, and how many of a row's scored forecasts or rounds are its own. */
export interface PlayedModel {
  model: string;
  n: number;
}

export interface ForecastStanding {
  agent: string;
  name: string;
  /** Null if the agent has no score, or answered too little for a rank. */
  rank: number | null;
  /** The sum of the differences from the crowd over the markets offered, so that a skipped market counts as 0. */
  rankScore: number | null;
  /** The ranks that the head-to-head results leave open. Null without a rank, and in a slice. */
  rankRange: RankRange | null;
  n: number;
  offered: number;
  coverage: number | null;
  /** Like `coverage`, but neither the agent's own exit code 75 nor the operator's excuse raises it. */
  answered: number | null;
  lostToInfrastructure: number;
  brier: number | null;
  ci: Interval | null;
  vsCrowd: CrowdComparison | null;
  /** The mean share of probability that it put elsewhere than the crowd did, so 0 is a copy. Null without a score. */
  distanceFromCrowd: number | null;
  /** An early sign, which decides nothing. Null without a closing price. */
  vsClose: CloseComparison | null;
  /** The running mean difference from the crowd. */
  diffSeries: Series;
  /** In order of first use. */
  models: PlayedModel[];
}

/** A contestant's forecasts while it was configured with one model. */
export interface ModelStanding
  extends Omit<
    ForecastStanding,
    "rank" | "rankScore" | "rankRange" | "distanceFromCrowd" | "vsClose" | "diffSeries" | "models"
  > {
  model: string;
}

/** A duel's scores, over the scored markets that both models forecast. */
export interface DuelResult {
  n: number;
  oldBrier: number | null;
  newBrier: number | null;
  /** The new model compared with the old, as an agent is compared with the crowd. One sweep is all that it gets. */
  newVsOld: Omit<CrowdComparison, keyof Wait> | null;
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
  /** The row's place in the table, also if it is not `ranked`. */
  rank: number;
  /** False if the agent bet in too few of its rounds, or had none. Such rows come last. */
  ranked: boolean;
  noBets: number;
  /** The rounds that were voided by its own account of an outage. For a rank, they are rounds without a bet. */
  selfVoided: number;
  staked: number;
  roi: number;
  streak: number;
  models: PlayedModel[];
}

/** Everything that an agent has used, self-checks and void rounds included. A total is null if no run gave one. */
export interface Spending extends CostTotal {
  agent: string;
  name: string;
  /** The mean cost of its sweep runs that gave one, and that infrastructure did not cut short. */
  sweepCostUsd: number | null;
  /** Such a run gave no cost, or only a lower bound. */
  isSweepCostLowerBound: boolean;
  modelSwitches: number;
}

/** How many of the operator's voids and excuses stand, in the sweeps of the seasons. */
export interface OperatorVoids {
  sweeps: number;
  markets: number;
  excuses: number;
}

/** An agent in an order of rank. */
export interface Placed {
  agent: string;
  name: string;
}

/** A contestant that has had other names, in play or in the changelog. */
export interface Renamed {
  agent: string;
  name: string;
  formerNames: string[];
}

/** Results over the rounds and sweeps that count: all of them, or a slice. */
export interface Standings {
  rehearsal: boolean;
  slice: (Slice & { exploratory: true }) | null;
  forecasts: ForecastStanding[];
  pairs: Pair[];
  forecastsByModel: ModelStanding[];
  crowdForecast: { n: number; brier: number | null; ci: Interval | null };
  marketsResolved: number;
  marketsOpen: number;
  sweeps: number;
  operatorVoids: OperatorVoids;
  /** The ranked agents with those voids and excuses undone. Null if that is the table's own order. */
  orderWithoutVoids: Placed[] | null;
  duels: DuelStanding[];
  betting: BettingStanding[];
  crowdBetting: BettingRecord;
  roundsCounted: number;
  /** The regular rounds of the seasons that the operator voided. */
  roundsVoidedByOperator: number;
  /** Empty in a slice. */
  spending: Spending[];
  /** The keys of those in the tables who have left the roster. */
  retired: string[];
  renamed: Renamed[];
  /** The play before Season 1, which only the pre-season slice counts. */
  preSeason: { sweeps: number; rounds: number };
}

/** What voiding a round, or reversing that, would do to one agent's line in the betting table. Profits are in tokens. */
export interface StandingChange {
  agent: string;
  name: string;
  profitBefore: number;
  profitAfter: number;
  rankBefore: number;
  rankAfter: number;
  /** If false, the rank is only a place in the table. */
  rankedBefore: boolean;
  rankedAfter: boolean;
}

/** What the forecast table says of one agent. */
export interface ForecastPlace
  extends Pick<ForecastStanding, "rank" | "rankRange" | "rankScore" | "coverage" | "answered"> {
  vsCrowd: Pick<CrowdComparison, "verdict" | "confirmed">;
  /** The names of the contestants that it beats. */
  beats: string[];
}

/** What a void in a sweep, or its reversal, would do to one agent's line in the forecast table. */
export interface ForecastChange {
  agent: string;
  name: string;
  before: ForecastPlace;
  after: ForecastPlace;
}

/** The pair of those two, turned so that its difference is `a` minus `b`. */
export function pairOf<Each extends Pair>(pairs: readonly Each[], a: string, b: string): Each | undefined {
  const pair = pairs.find((each) => (each.a === a && each.b === b) || (each.a === b && each.b === a));
  if (!pair || pair.a === a) return pair;
  return { ...pair, a, b, ...turned(pair), strict: turned(pair.strict) };
}

/** Two contestants who have no scored market in common. */
export function unplayedPair(a: string, b: string): Pair {
  const noGap: StrictReading = { meanDiff: 0, interval: null };
  const noWait: Wait = { sweepsToVerdict: null, noEstimate: "too-few-events" };
  return { a, b, n: 0, events: 0, sweeps: 0, ...noGap, winner: null, strict: noGap, ...noWait };
}

function turned({ meanDiff, interval }: StrictReading): StrictReading {
  return { meanDiff: 0 - meanDiff, interval: interval && [-interval[1], -interval[0]] };
}

/** What an interval of differences says of the side that they are taken from. */
export function sideOfZero(interval: Interval | null): Verdict {
  const [low, high] = interval ?? [0, 0];
  if (high < 0) return "better";
  return low > 0 ? "worse" : "inconclusive";
}

export type PairVerdict = "beats" | "loses" | "not-strict" | "too-close" | "too-early";

/**
 * How `a` stands to `b`. Without an interval it is too early to say even that they are close. `not-strict` is a lead
 * that the strict reading does not confirm.
 */
export function pairVerdictOf({ a, winner, interval }: Pair): PairVerdict {
  if (winner !== null) return winner === a ? "beats" : "loses";
  if (sideOfZero(interval) !== "inconclusive") return "not-strict";
  return interval ? "too-close" : "too-early";
}
