import type { TimedEvent } from "./agent.js";
import type { Digest } from "./digest.js";
import type { LiveUpdate } from "./live.js";
import type { IneligibleReason } from "./market.js";
import type { CostQuery, CostReport } from "./money.js";
import type { AgentProfile } from "./profile.js";
import type { AuditEntry, ChangelogEntry, Duel, Incident, Round, RoundKind, Sweep, SweepPart } from "./records.js";
import type { RuleBook } from "./rules.js";
import type { ForecastChange, Slice, StandingChange, Standings } from "./standings.js";
import type { Pause, Status } from "./status.js";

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
  outcomes: string[];
  prices: number[];
  volume24h: number;
  closesAtMs: number;
}

export interface Transcript {
  prompt: string;
  events: TimedEvent[];
}

interface Preview {
  resultKnown: boolean;
  /** What the public incident will say after the operator's reason, or null if it will add nothing. */
  account: string | null;
}

export interface VoidPreview extends Preview {
  round: Round;
  /** How the betting table would change. Empty if the round does not count in it. */
  changes: StandingChange[];
}

export interface SweepVoidPreview extends Preview {
  date: string;
  /** Such as "the sweep of 2026-10-12", or "market 7 in the sweep of 2026-10-12". */
  subject: string;
  /** How the forecast table would change. Empty if it would not. */
  changes: ForecastChange[];
}

export interface SettleSummary {
  /** How many markets were awaiting a result, and how many recent results were checked again. */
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
}

/** The operator's reports. Lists come newest first. A request that cannot be met rejects with a Refusal. */
export interface Reports {
  status(): Promise<Status>;
  /** The candidates, in the order in which they would be played. */
  markets(): Promise<Candidate[]>;
  /** `pending` selects only rounds that are running or await their result. */
  rounds(query: { limit: number; pending?: boolean }): Promise<Round[]>;
  round(query: { roundId: number }): Promise<Round>;
  sweeps(query: { limit: number }): Promise<Sweep[]>;
  sweep(query: { date: string }): Promise<Sweep>;
  transcript(query: { runId: number }): Promise<Transcript>;
  standings(slice?: Slice): Promise<Standings>;
  profile(query: { agent: string }): Promise<AgentProfile>;
  cost(query: CostQuery): Promise<CostReport>;
  digest(query: { sinceMs: number }): Promise<Digest>;
  incidents(query: { limit: number }): Promise<Incident[]>;
  audit(query: { limit: number }): Promise<AuditEntry[]>;
  rules(): Promise<RulesInForce>;
  duels(): Promise<Duel[]>;
  /** The effect of a void, or with `reverse` of its reversal. An engine first polls for results, as the void will. */
  previewVoid(query: { roundId: number; reverse?: boolean }): Promise<VoidPreview>;
  previewSweepVoid(query: SweepPart & { reverse?: boolean }): Promise<SweepVoidPreview>;
  /** `dir` is absolute. `pages` overrides `[publish].pages`. */
  exportSite(request: { dir: string; pages?: boolean }): Promise<ExportSummary>;
}

/** What an operator can do. `market` is a short id or a condition id. */
export interface Actions {
  veto(request: { market: string; reason: string }): Promise<Candidate>;
  unveto(request: { market: string; reason: string }): Promise<Candidate>;
  /** Resolves once the round has started, or with `wait` once it has ended. */
  startRound(request: { market: string; kind: RoundKind; wait: boolean }): Promise<Round>;
  startSweep(request: { wait: boolean }): Promise<Sweep>;
  queueDuel(request: { agent: string; against: string }): Promise<Duel>;
  voidRound(request: { roundId: number; reason: string }): Promise<Round>;
  unvoidRound(request: { roundId: number; reason: string }): Promise<Round>;
  voidSweep(request: SweepPart & { reason: string }): Promise<Sweep>;
  unvoidSweep(request: SweepPart & { reason: string }): Promise<Sweep>;
  /** Polls for results now, and checks those of the last three days again. */
  settle(): Promise<SettleSummary>;
  pause(request?: Partial<Pause>): Promise<Status>;
  resume(): Promise<Status>;
  amend(request: { reason: string }): Promise<ChangelogEntry>;
  /** Starts nothing new, and resolves once live runs have ended. */
  stop(): Promise<null>;
}

export interface Operations extends Reports, Actions {
  /** Returns a function that stops watching. */
  watch(listener: (update: LiveUpdate) => void): () => void;
}
