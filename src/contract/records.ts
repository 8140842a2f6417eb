// The records that the store keeps. Commands print these as JSON, so a field may be added but never renamed.

import type { Usage } from "./agent.js";
import type { Coded } from "./coded.js";
import type { Cli } from "./contestant.js";
import type { Cause, Failure } from "./failure.js";
import type { Level, Market, MarketStatus, SeenPrices } from "./market.js";
import type { Resources } from "./resources.js";
import type { RunFacts } from "./run-facts.js";

/** One run of one agent, in a sandbox. */
export interface Run extends RunFacts {
  runId: number;
  /** The contestant's key, or `duel<N>-old`. */
  agent: string;
  name: string;
  /** Null, like `reasoning` and `exitCode`, in a run that Pitboss 0.1 recorded. */
  cli: Cli | null;
  reasoning: string | null;
  requestedModel: string;
  /** Null unless the program ended by itself. */
  exitCode: number | null;
  usage: Usage;
  failure: Failure | null;
  /** Private to the operator. Absent if the run was not measured, or has not ended. */
  resources?: Resources;
}

export interface Bet {
  outcome: string;
  confidence: number;
  rationale: string;
  quote: string | null;
  limitMicros: number;
  sharesMicros: number;
  costMicros: number;
  orders: "paper" | "live";
  wallet: string | null;
  transactions: string[];
  /** The asks that the order took from, cheapest first. Absent in a bet that Pitboss 0.1 recorded. */
  asks?: Level[];
  /** Real time from the start to the bet's arrival. */
  decidedMs: number;
  /** Only in a report of a pending round: the shares at `listedNow`, or null without that. */
  valueNowMicros?: number | null;
}

export interface Score {
  payoutMicros: number;
  profitMicros: number;
  /** Null for a push: a market that ended 50/50. */
  won: boolean | null;
}

/** `timeout` and `crash` are forfeits. `infra` also marks an agent that a void stopped. */
export type ExitReason = "bet" | "timeout" | "crash" | "infra";

export interface Entry extends Run {
  /** Null while it runs. */
  exitReason: ExitReason | null;
  bet: Bet | null;
  /** Set when the round's state is `resolved`. */
  score: Score | null;
}

export const roundKinds = ["regular", "summoned", "high-stakes"] as const;
export type RoundKind = (typeof roundKinds)[number];
export type RoundState = "running" | "awaiting_resolution" | "resolved" | "void";

/** `market` is a cancelled market, or one that never resolved. */
export type VoidCause = Cause | "market";

export interface RoundVoid extends Coded {
  cause: VoidCause;
  /** Public. */
  reason: string;
  atMs: number;
  /** The key of the contestant whose own exit code 75 was the only evidence. */
  selfReportedBy: string | null;
}

export interface Round {
  id: number;
  kind: RoundKind;
  /** The start date of its season, or null in pre-season. */
  season: string | null;
  state: RoundState;
  /** As listed at the start. */
  market: Market;
  status: MarketStatus;
  /** Only in a report, once the market has closing prices. */
  closingPricesMicros?: number[];
  /** Only in a report of a pending round: the venue's listed prices as of the last poll or `settle`, or null. */
  listedNow?: SeenPrices | null;
  stakeMicros: number;
  sweptBefore: boolean;
  startedAtMs: number;
  endedAtMs: number | null;
  void: RoundVoid | null;
  /** In roster order. */
  entries: Entry[];
}

/** Probabilities in the order of the market's outcomes, or why there are none. */
export type Answer = { probabilities: number[] } | { missed: string };

export interface SweepRun extends Run {
  /** `ok` has at least one forecast. `failed` has none, through the agent's own fault. */
  status: "running" | "ok" | "failed" | "infra";
  timedOut: boolean;
  /** One for each of the sweep's markets, in order. Empty while running and after `infra`. */
  answers: Answer[];
  /** The run was lost to infrastructure, and the only evidence is the contestant's own exit code 75. */
  selfReported: boolean;
  /** Set if the operator excused the run, whose misses then count as lost to infrastructure. */
  excused: SweepVoid | null;
}

/** The operator's void of a sweep or of one of its markets, or excuse of one run. */
export interface SweepVoid extends Coded {
  /** Public. */
  reason: string;
  atMs: number;
}

/** A sweep, or with `agent` one of its runs, or with `market` one of its markets, by short id or condition id. */
export interface SweepPart {
  date: string;
  agent?: string | undefined;
  market?: string | undefined;
}

export interface SweptMarket {
  /** As listed at the sweep, without its description. */
  market: Market;
  /** The crowd when the sweep's last run ended. Null where the venue had no price that a book supported. */
  pricesAtEndMicros: number[] | null;
  /** The last crowd that was seen after the seal and in the hour before the market closed, or null. */
  closingPricesMicros: number[] | null;
  status: MarketStatus;
  /** The market had resolved by the time of sealing, so it is not scored. */
  resolvedBeforeSeal: boolean;
  /** Set if the operator voided this market alone. */
  void: SweepVoid | null;
}

export interface Seal {
  date: string;
  sha256: string;
  previousSha256: string | null;
  /** The number of forecasts in the sealed file, including those of duels. */
  forecasts: number;
  sealedAtMs: number;
  publishedAtMs: number | null;
}

export interface Sweep {
  date: string;
  season: string | null;
  startedAtMs: number;
  /** Null until the sweep is sealed. */
  endedAtMs: number | null;
  /** In the prompt's order. */
  markets: SweptMarket[];
  /** In roster order, then each duel's old side. A duel's new side is the contestant's own run. */
  runs: SweepRun[];
  seal: Seal | null;
  void: SweepVoid | null;
}

export interface Duel {
  id: number;
  agent: string;
  name: string;
  oldModel: string;
  newModel: string;
  /** The date of the duel's sweep, or null while the duel is queued. */
  date: string | null;
}

export interface Incident extends Coded {
  id: number;
  cause: VoidCause;
  /** `title`, `what` and `fix` are public. */
  title: string;
  what: string;
  fix: string;
  /** Private to the operator, because it may name local paths. */
  evidence: string | null;
  roundId: number | null;
  openedAtMs: number;
  /** An open incident needs the operator. One that only reports an event is closed as it opens. */
  closedAtMs: number | null;
}

/** Public. */
export interface AuditEntry {
  id: number;
  atMs: number;
  actor: "operator" | "engine";
  action: string;
  subject: string;
  reason: string | null;
}

/** `methodology` marks the entries of methodology 1.0 itself, which every home shows before its own. */
export const changeSources = ["methodology", "home"] as const;

export interface ChangelogEntry extends Coded {
  date: string;
  change: string;
  reason: string | null;
  source: (typeof changeSources)[number];
}

/** A timestamp authority's word that the ledger, up to line `seq`, existed at that time. */
export interface Stamp {
  seq: number;
  authority: string;
  timeMs: number;
}

export function duelKey(duelId: number, side: "old" | "new"): string {
  return `duel${duelId}-${side}`;
}

export function isDuelKey(agent: string): boolean {
  return /^duel\d+-(old|new)$/.test(agent);
}

/** Who publishes the export, and on what terms. */
export interface Publisher {
  operator: string | null;
  site: string | null;
  disclosure: string | null;
  /** How long a transcript stays on the site. Null is for good. */
  transcriptDays: number | null;
  /** The codes of the site's languages. English is always the first. */
  languages: string[];
  /** Where a reader gets Pitboss. */
  source: string | null;
}
