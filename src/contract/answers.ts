// What the operations answer with, apart from the records.

import type { TimedEvent } from "./agent.js";
import type { IneligibleReason } from "./market.js";
import type { ChangelogEntry, Round } from "./records.js";
import type { RuleBook } from "./rules.js";
import type { ForecastChange, StandingChange } from "./standings.js";
import type { RoundAccount, SweepAccount } from "./void-accounts.js";

/** The sweep that had a market. `isVoid` is set if the operator voided that sweep, or the market in it. */
export interface SweepOfMarket {
  date: string;
  isVoid: boolean;
}

export interface Candidate {
  id: string;
  conditionId: string;
  /** Another listed market has the same `id`, so only the condition id names this one. */
  sharesId: boolean;
  question: string;
  category: string;
  eligible: boolean;
  reasons: IneligibleReason[];
  /** The words that the filter for death, violence and disaster matched. */
  subjectWords: string[];
  event: string;
  /** Its event has had a round today, so this market goes last in the order of play. */
  eventPlayedToday: boolean;
  /** Its best asks add up to over 1.20. It may have a round, but is not swept. */
  tooWideToSweep: boolean;
  /** Null unless it has been swept. No market is swept twice. */
  sweep: SweepOfMarket | null;
  outcomes: string[];
  prices: number[];
  volume24h: number;
  closesAtMs: number;
}

export interface Transcript {
  prompt: string;
  events: TimedEvent[];
}

interface Preview<Account> {
  resultKnown: boolean;
  /** What the public incident will say after the operator's reason, or null if it will add nothing. */
  account: string | null;
  /** The same, as the incident's params will have it. */
  accountParams: Account;
}

export interface VoidPreview extends Preview<RoundAccount> {
  round: Round;
  /** How the betting table would change. Empty if the round does not count in it. */
  changes: StandingChange[];
}

export interface SweepVoidPreview extends Preview<SweepAccount> {
  date: string;
  /** Such as "the sweep of 2026-10-12", or "market 7 in the sweep of 2026-10-12". */
  subject: string;
  /** How the forecast table would change. Empty if it would not. */
  changes: ForecastChange[];
}

export interface SettleSummary {
  /** How many markets were awaiting a result, and how many results were checked again. */
  awaited: number;
  rechecked: number;
  settled: number;
  corrected: number;
}

export interface RulesInForce extends RuleBook {
  /** From Season 2 no amendment is accepted. */
  frozen: boolean;
  pendingAmendments: string[];
  /** Oldest first. */
  changelog: ChangelogEntry[];
}

export interface ExportSummary {
  dir: string;
  written: number;
  unchanged: number;
  removed: number;
  /** Pages that were not written, because a file that Pitboss did not write has their path. */
  blocked: string[];
  /** Why the cards that were due have been left out, if they have. */
  cardsFailure?: string;
}

/** A transcript that has been taken off the site. */
export interface Withdrawal {
  runId: number;
  /** Its path in the export. */
  path: string;
}
