import type { Candidate } from "./answers.js";
import type { Scoring } from "./counting.js";
import type { Market, MarketStatus } from "./market.js";
import type { Answer, Round, Stamp, SweepRun, SweepVoid } from "./records.js";

/** One market, from the forecasts to the result. */
export interface MarketStory {
  conditionId: string;
  /** Each short id that it has had, newest first. */
  ids: string[];
  /**
   * Its newest listing, with its rules in `description` if they are known. Null only for a market that an earlier
   * release vetoed, and that the venue does not list.
   */
  market: Market | null;
  /** Null unless it was swept or played, since no other market is followed to its result. */
  status: MarketStatus | null;
  /** As `markets` has it. Null unless the venue lists it now. */
  candidate: Candidate | null;
  /** The venue was asked for its list, and did not give it. */
  venueUnreachable: boolean;
  vetoed: boolean;
  /** Those that are known, in order of time. */
  prices: StoryPrices[];
  sweep: StorySweep | null;
  round: Round | null;
  /** Oldest first. Each after the first is a correction. */
  results: RecordedResult[];
  /** Oldest first. */
  lines: StoryLine[];
  /** The engine's clock. */
  nowMs: number;
}

/** `latest` is the venue's listed price when it was last seen, and is left out once there is a result. */
export type PriceMoment = "sweep" | "sweep-end" | "round" | "close" | "latest";

/** From 0 to 1. A venue may reorder or rename outcomes, so each moment has its own. */
export interface StoryPrices extends Pick<Market, "outcomes" | "prices"> {
  moment: PriceMoment;
  atMs: number;
}

export interface StorySweep {
  date: string;
  season: string | null;
  sealed: boolean;
  /** The market as the sweep's prompt had it. Every list of probabilities is in the order of these outcomes. */
  marketId: string;
  outcomes: string[];
  scoring: Scoring;
  resolvedBeforeSeal: boolean;
  /** The operator's void of the whole sweep, and of this market alone. */
  void: SweepVoid | null;
  marketVoid: SweepVoid | null;
  crowd: { probabilities: number[]; brier: number | null };
  forecasts: StoryForecast[];
}

export interface StoryForecast extends Pick<SweepRun, "runId" | "agent" | "name" | "status" | "excused"> {
  /** Null while the run lasts, and if it was lost to infrastructure. */
  answer: Answer | null;
  /** Both are null unless the forecast is scored. `vsCrowd` is its score less the crowd's, so below zero is better. */
  brier: number | null;
  vsCrowd: number | null;
}

export interface RecordedResult extends MarketStatus {
  /** Null for a result that Pitboss 0.1 recorded. */
  recordedAtMs: number | null;
}

/** A line of the ledger about the market, its round or its sweep. Audit entries and incidents are lines too. */
export interface StoryLine {
  seq: number;
  atMs: number;
  type: string;
  summary: string;
  /** The round or the sweep that it is about, if it is not about the market alone. */
  roundId: number | null;
  date: string | null;
  /** The first stamp that covers it. */
  stamp: Stamp | null;
}
