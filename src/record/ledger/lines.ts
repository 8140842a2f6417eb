// The lines of the ledger. The store writes them, and `verify` builds them again from an export's other files.

import type { MarketStatus } from "../../contract/market.js";
import type { Duel, Seal, SweepPart, SweepVoid } from "../../contract/records.js";
import type { Encoder, JsonOf } from "../encoding/encoder.js";
import { list, nullable, of, since } from "../encoding/encoder.js";
import { object } from "../encoding/object.js";
import { count, date, hash, mostContestants, oneOf, price, text, textOrNull, time } from "../encoding/values.js";
import { codedFacts } from "../facts/coded.js";
import { listedContestant } from "../facts/contestant.js";
import { auditFacts, changeFacts, duelFacts, incidentFacts } from "../facts/history.js";
import type { PublicMarket } from "../facts/market.js";
import { marketFacts, marketStates } from "../facts/market.js";
import type { PublicRound } from "../facts/round.js";
import { roundFacts, roundVoidFacts } from "../facts/round.js";
import { ruleBookFacts } from "../facts/rule-book.js";
import type { PublicEntry } from "../facts/run.js";
import type { SweepPlay } from "../facts/sweep.js";
import { fact, viewOf } from "../facts/table.js";
import { currentFormat } from "../formats.js";
import { entriesSha256Of, sweepDetailsSha256Of } from "./commitments.js";

export type RoundStart = Pick<PublicRound, "kind" | "season" | "stakeMicros" | "sweptBefore" | "startedAtMs">;
type StartedRound = RoundStart & { id: number; market: PublicMarket };

const atMs = fact("at", time);
const roundId = fact("round_id", count);
const reason = fact("reason", text);

const veto = viewOf({ atMs, conditionId: marketFacts.conditionId });

const statusMembers = {
  state: of(oneOf(marketStates), ({ state }: MarketStatus) => state),
  payouts: of(nullable(list(price)), (status: MarketStatus) => status.result?.payoutsMicros ?? null),
  resolved_at: of(nullable(time), (status: MarketStatus) => status.result?.resolvedAtMs ?? null),
};

/** What a line holds of a market's result. */
export const recordedStatus = object<MarketStatus>()(statusMembers);

const result = object<MarketStatus & { conditionId: string; atMs: number }>()({ ...veto.members, ...statusMembers });

/** The part's `market` is a condition id. */
const sweepVoid = object<SweepPart & SweepVoid>()({
  at: of(time, (voided) => voided.atMs),
  date: of(date, (part) => part.date),
  agent: of(textOrNull, (part) => part.agent ?? null),
  condition_id: of(textOrNull, (part) => part.market ?? null),
  reason: of(text, (voided) => voided.reason),
  ...viewOf(codedFacts).members,
});

export type TranscriptHashes = { agent: string; sha256: string }[];

/** Play from before format 3 has no hashes of its transcripts. */
type Hashed = { transcripts?: TranscriptHashes | null };
const transcriptHash = viewOf({ agent: fact("agent", text), sha256: fact("sha256", hash) });
const transcripts = of(since(3, nullable(list(transcriptHash))), (play: Hashed) => play.transcripts ?? null);

/** What each type of line is made from, and its keys in their order. */
export const lineEncoders = {
  rules: viewOf({ atMs, venue: fact("venue", textOrNull), ...ruleBookFacts }),
  seasons: viewOf({ atMs, seasons: ruleBookFacts.seasons }),
  roster: viewOf({ atMs, contestants: fact("contestants", list(listedContestant, 2 * mostContestants)) }),
  change: viewOf({ atMs, ...changeFacts }, "line"),
  "round-started": object<StartedRound>()({
    ...viewOf(roundFacts, "line").members,
    ...viewOf(marketFacts, "line").under(({ market }: StartedRound) => market),
  }),
  "round-ended": object<{ roundId: number; entries: PublicEntry[]; salt: string; atMs: number } & Hashed>()({
    ...viewOf({ atMs, roundId }).members,
    entries_sha256: of(hash, ({ entries, salt }) => entriesSha256Of(entries, salt)),
    transcripts,
  }),
  void: viewOf({ atMs, roundId, ...roundVoidFacts }),
  unvoid: viewOf({ atMs, roundId, reason, ...codedFacts }),
  "sweep-started": viewOf({ startedAtMs: atMs, date: fact("date", date) }),
  seal: object<{ sweep: SweepPlay; seal: Pick<Seal, "sha256" | "sealedAtMs">; duels: Duel[] } & Hashed>()({
    at: of(time, ({ seal }) => seal.sealedAtMs),
    date: of(date, ({ sweep }) => sweep.date),
    sha256: of(hash, ({ seal }) => seal.sha256),
    started_at: of(time, ({ sweep }) => sweep.startedAtMs),
    details_sha256: of(hash, ({ sweep }) => sweepDetailsSha256Of(sweep)),
    duels: of(list(viewOf(duelFacts, "line")), ({ duels }) => duels.toSorted((left, right) => left.id - right.id)),
    transcripts,
  }),
  "sweep-void": sweepVoid,
  "sweep-unvoid": sweepVoid,
  closing: viewOf({
    atMs,
    conditionId: marketFacts.conditionId,
    pricesMicros: fact("prices", list(price)),
    seenAtMs: fact("seen_at", time),
    closedAtMs: fact("closed_at", time),
  }),
  result,
  correction: result,
  veto,
  unveto: veto,
  incident: viewOf({ subject: fact("subject", text), ...incidentFacts }, "line"),
  audit: viewOf(auditFacts, "line"),
};

type Encoders = typeof lineEncoders;
export type LineType = keyof Encoders;
type SourceOf<Type extends LineType> = Parameters<Encoders[Type]["write"]>[0];

/** A line before it has its place in the chain. */
export type LedgerEvent<Type extends LineType = LineType> = {
  [Each in Type]: { type: Each; afterwards?: true } & JsonOf<Encoders[Each]>;
}[Type];

export type LineOf<Type extends LineType> = LedgerEvent<Type> & { seq: number; prev: string | null };
export type LedgerLine = LineOf<LineType>;

export function eventOf<Type extends LineType>(type: Type, source: SourceOf<Type>): LedgerEvent<Type> {
  const { write } = lineEncoders[type] as Encoder<SourceOf<Type>, object>;
  return { type, ...write(source, currentFormat) } as LedgerEvent<Type>;
}
