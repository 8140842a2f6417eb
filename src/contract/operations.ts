// Every operation, once: what it takes and what it gives. The types, the socket's checks and its client follow from it.

import * as z from "zod";
import type {
  Candidate,
  ExportSummary,
  RulesInForce,
  SettleSummary,
  SweepVoidPreview,
  Transcript,
  VoidPreview,
  Withdrawal,
} from "./answers.js";
import type { Digest } from "./digest.js";
import type { DoctorCheck } from "./doctor.js";
import type { EngineLog } from "./engine-log.js";
import type { LiveUpdate } from "./live.js";
import type { MarketStory } from "./market-story.js";
import type { CommandUse, CostReport } from "./money.js";
import { commandUseKinds, costGroupings } from "./money.js";
import type { Warning } from "./notices.js";
import type { AgentProfile } from "./profile.js";
import type { AuditEntry, ChangelogEntry, Duel, Incident, Round, Sweep } from "./records.js";
import { roundKinds } from "./records.js";
import type { RetrySummary } from "./retry.js";
import type { Review } from "./review.js";
import type { SearchAnswer } from "./search.js";
import type { SourcesReport } from "./sources.js";
import type { Standings } from "./standings.js";
import type { Status } from "./status.js";
import type { SweepPreview } from "./sweep-preview.js";

interface Operation<Params, Result> {
  /** It checks only types and sizes. The engine checks the meaning, since it is also called without the socket. */
  params: z.ZodType<Params>;
  /** Never set: it only carries the type. */
  result?: Result;
}

function takes<Params>(params: z.ZodType<Params>): { gives<Result>(): Operation<Params, Result> } {
  return { gives: () => ({ params }) };
}

const nothing = z.undefined();
const id = z.int().min(0);
const text = z.string().max(10_000);
const list = z.strictObject({ limit: z.int().min(1) });
const run = z.strictObject({ runId: id });
const round = z.strictObject({ roundId: id });
const roundWithReason = round.extend({ reason: text });
const marketWithReason = z.strictObject({ market: text, reason: text });
const sweepPart = z.strictObject({ date: text, agent: text.optional(), market: text.optional() });
const reverse = z.boolean().optional();
const absolutePath = text.startsWith("/", "must be an absolute path");
const amount = z.number().min(0);
const usage = z.looseObject({
  inputTokens: amount.nullable(),
  outputTokens: amount.nullable(),
  costUsd: amount.nullable(),
  isLowerBound: z.boolean().optional(),
});
const commandUses = z.array(z.strictObject({ agent: text, kind: z.enum(commandUseKinds), usage }));
const pause = z.strictObject({ untilMs: z.int().nullable(), reason: text.nullable() }).partial();
const runFilter = list.extend({ agent: text.optional(), since: z.iso.date().optional() });
const slice = z.strictObject({ season: id, since: text, category: text, preSeason: z.boolean() }).partial();

/** Lists come newest first. */
const reports = {
  status: takes(nothing).gives<Status>(),
  /** The candidates, in the order in which they would be played. */
  markets: takes(nothing).gives<Candidate[]>(),
  /** `market` is a short id or a condition id, of a market that was played or is listed. */
  market: takes(z.strictObject({ market: text })).gives<MarketStory>(),
  previewSweep: takes(nothing).gives<SweepPreview>(),
  search: takes(runFilter.extend({ text })).gives<SearchAnswer>(),
  sources: takes(runFilter.extend({ runId: id.optional(), host: text.optional() })).gives<SourcesReport>(),
  engineLog: takes(list).gives<EngineLog>(),
  /** `pending` selects only rounds that are running or await their result. */
  rounds: takes(list.extend({ pending: z.boolean().optional() })).gives<Round[]>(),
  round: takes(round).gives<Round>(),
  sweeps: takes(list).gives<Sweep[]>(),
  sweep: takes(z.strictObject({ date: text })).gives<Sweep>(),
  transcript: takes(run).gives<Transcript & { play: { roundId: number } | { date: string } }>(),
  /** The runs that await the operator's judgement. The one whose market closes soonest comes first. */
  reviews: takes(nothing).gives<Review[]>(),
  review: takes(run).gives<Review>(),
  standings: takes(slice.optional()).gives<Standings>(),
  profile: takes(z.strictObject({ agent: text })).gives<AgentProfile>(),
  cost: takes(z.strictObject({ since: z.iso.date(), by: z.enum(costGroupings) }).partial()).gives<CostReport>(),
  digest: takes(z.strictObject({ sinceMs: z.int() })).gives<Digest>(),
  incidents: takes(list).gives<Incident[]>(),
  audit: takes(list).gives<AuditEntry[]>(),
  rules: takes(nothing).gives<RulesInForce>(),
  duels: takes(nothing).gives<Duel[]>(),
  /** The effect of a void, or with `reverse` of its reversal. An engine first polls for results, as the void will. */
  previewVoid: takes(round.extend({ reverse })).gives<VoidPreview>(),
  previewSweepVoid: takes(sweepPart.extend({ reverse })).gives<SweepVoidPreview>(),
  /** `dir` and `pages` override those of `[publish]`. */
  exportSite: takes(
    z.strictObject({ dir: absolutePath.optional(), pages: z.boolean().optional() }),
  ).gives<ExportSummary>(),
};

/** `market` is a short id or a condition id. */
const actions = {
  veto: takes(marketWithReason).gives<Candidate>(),
  unveto: takes(marketWithReason).gives<Candidate>(),
  /** Resolves once the round has started, or with `wait` once it has ended. */
  startRound: takes(z.strictObject({ market: text, kind: z.enum(roundKinds), wait: z.boolean() })).gives<Round>(),
  startSweep: takes(z.strictObject({ wait: z.boolean() })).gives<Sweep>(),
  queueDuel: takes(z.strictObject({ agent: text, against: text })).gives<Duel>(),
  voidRound: takes(roundWithReason).gives<Round>(),
  unvoidRound: takes(roundWithReason).gives<Round>(),
  voidSweep: takes(sweepPart.extend({ reason: text })).gives<Sweep>(),
  unvoidSweep: takes(sweepPart.extend({ reason: text })).gives<Sweep>(),
  /** Keeps a run's transcript off the site for good, whether or not it is public yet. `run` is its number or its path. */
  withdraw: takes(z.strictObject({ run: z.union([id, text]), reason: text })).gives<Withdrawal>(),
  /** Takes a run out of the review queue. Nothing public changes. */
  letStand: takes(run).gives<Review>(),
  /** Polls for results now, and checks recent ones again. With `market` it asks about that one, however old. */
  settle: takes(z.strictObject({ market: text.optional() }).optional()).gives<SettleSummary>(),
  pause: takes(pause.optional()).gives<Status>(),
  resume: takes(nothing).gives<Status>(),
  /** Tries at once whatever has been failing, and ends no pause. */
  retry: takes(nothing).gives<RetrySummary>(),
  /** Takes the warning of that key out of what needs the operator until it changes, or with `reverse` puts it back. */
  acknowledge: takes(z.strictObject({ key: text, reverse })).gives<Warning>(),
  /** Says that a restored home is the only one, so that it publishes. */
  takeOver: takes(nothing).gives<Status>(),
  amend: takes(z.strictObject({ reason: text })).gives<ChangelogEntry>(),
  /** Records what `doctor` or `try` has spent. */
  recordSpending: takes<{ uses: CommandUse[] }>(z.strictObject({ uses: commandUses })).gives<null>(),
  /** Those of `doctor`'s checks that call no model and can differ between processes, made in the engine's own. */
  examine: takes(nothing).gives<DoctorCheck[]>(),
  /** Starts nothing new, and resolves once live runs have ended. */
  stop: takes(nothing).gives<null>(),
};

export function isReport(name: string): name is keyof Reports {
  return Object.hasOwn(reports, name);
}

export const operationTable = { ...reports, ...actions, watch: takes(nothing).gives<never>() };

/** A request that cannot be met rejects with a Refusal. */
type Methods<Table> = {
  [Name in keyof Table]: Table[Name] extends Operation<infer Params, infer Result>
    ? (...request: undefined extends Params ? [params?: Params] : [params: Params]) => Promise<Result>
    : never;
};

export type Reports = Methods<typeof reports>;
export type Actions = Methods<typeof actions>;

export interface Operations extends Reports, Actions {
  /** Returns a function that stops watching. */
  watch(listener: (update: LiveUpdate) => void): () => void;
}
