// The ledger's line for each event. The store writes them, and `verify` builds them again from an export's other files.

import type { MarketStatus } from "../../contract/market.js";
import type {
  AuditEntry,
  ChangelogEntry,
  Duel,
  Round,
  RoundVoid,
  Seal,
  SweepPart,
  SweepVoid,
} from "../../contract/records.js";
import type { RuleBook } from "../../contract/rules.js";
import { fromMicros, toSeconds } from "../../contract/units.js";
import { list } from "../encoding/encoder.js";
import type { PublicContestant } from "../facts/contestant.js";
import { listedContestant } from "../facts/contestant.js";
import type { PublicIncident } from "../facts/history.js";
import type { PublicMarket } from "../facts/market.js";
import { publishedRuleBook } from "../facts/rule-book.js";
import type { PublicEntry } from "../facts/run.js";
import type { SweepPlay } from "../facts/sweep.js";
import { currentFormat } from "../formats.js";
import { entriesSha256Of, sweepDetailsSha256Of } from "./commitments.js";
import type { LedgerEvent } from "./lines.js";
import { lineFacts } from "./lines.js";

export type RoundStart = Pick<Round, "kind" | "season" | "market" | "stakeMicros" | "sweptBefore" | "startedAtMs">;

export function rulesEvent(book: RuleBook, venue: string | null, atMs: number): LedgerEvent<"rules"> {
  return { type: "rules", at: toSeconds(atMs), venue, ...publishedRuleBook.write(book, currentFormat) };
}

export function seasonsEvent(seasons: string[], atMs: number): LedgerEvent<"seasons"> {
  return { type: "seasons", at: toSeconds(atMs), seasons };
}

export function rosterEvent(roster: PublicContestant[], atMs: number): LedgerEvent<"roster"> {
  return { type: "roster", at: toSeconds(atMs), contestants: list(listedContestant).write(roster, currentFormat) };
}

export function changeEvent(change: ChangelogEntry, atMs: number): LedgerEvent<"change"> {
  return { type: "change", at: toSeconds(atMs), ...lineFacts.change.write(change, currentFormat) };
}

export function roundStartedEvent(
  roundId: number,
  { market, ...round }: Omit<RoundStart, "market"> & { market: PublicMarket },
): LedgerEvent<"round-started"> {
  return {
    type: "round-started",
    at: toSeconds(round.startedAtMs),
    ...lineFacts.round.write({ ...round, id: roundId }, currentFormat),
    ...lineFacts.market.write(market, currentFormat),
  };
}

export function roundEndedEvent(
  id: number,
  entries: PublicEntry[],
  salt: string,
  atMs: number,
): LedgerEvent<"round-ended"> {
  return { type: "round-ended", at: toSeconds(atMs), round_id: id, entries_sha256: entriesSha256Of(entries, salt) };
}

export function voidEvent(roundId: number, { cause, reason, atMs }: RoundVoid): LedgerEvent<"void"> {
  return { type: "void", at: toSeconds(atMs), round_id: roundId, cause, reason };
}

export function unvoidEvent(roundId: number, reason: string, atMs: number): LedgerEvent<"unvoid"> {
  return { type: "unvoid", at: toSeconds(atMs), round_id: roundId, reason };
}

export function sweepStartedEvent(date: string, atMs: number): LedgerEvent<"sweep-started"> {
  return { type: "sweep-started", at: toSeconds(atMs), date };
}

export function sealEvent(
  sweep: SweepPlay,
  seal: Pick<Seal, "sha256" | "sealedAtMs">,
  duels: Duel[],
): LedgerEvent<"seal"> {
  return {
    type: "seal",
    at: toSeconds(seal.sealedAtMs),
    date: sweep.date,
    sha256: seal.sha256,
    started_at: toSeconds(sweep.startedAtMs),
    details_sha256: sweepDetailsSha256Of(sweep),
    duels: duels.toSorted((left, right) => left.id - right.id).map((duel) => lineFacts.duel.write(duel, currentFormat)),
  };
}

/** `part` names a market by its condition id. */
export function sweepVoidEvent(
  { date, agent, market }: SweepPart,
  { reason, atMs }: SweepVoid,
  isReversal: boolean,
): LedgerEvent<"sweep-void" | "sweep-unvoid"> {
  const type = isReversal ? "sweep-unvoid" : "sweep-void";
  return { type, at: toSeconds(atMs), date, agent: agent ?? null, condition_id: market ?? null, reason };
}

export type ResultJson = Pick<LedgerEvent<"result">, "state" | "payouts" | "resolved_at">;

export function resultJson({ state, result }: MarketStatus): ResultJson {
  const payouts = result?.payoutsMicros.map(fromMicros) ?? null;
  return { state, payouts, resolved_at: result && toSeconds(result.resolvedAtMs) };
}

export function resultEvent(
  type: "result" | "correction",
  conditionId: string,
  status: MarketStatus,
  atMs: number,
): LedgerEvent<"result" | "correction"> {
  return { type, at: toSeconds(atMs), condition_id: conditionId, ...resultJson(status) };
}

export function vetoEvent(conditionId: string, atMs: number): LedgerEvent<"veto"> {
  return { type: "veto", at: toSeconds(atMs), condition_id: conditionId };
}

export function incidentEvent(subject: string, incident: PublicIncident): LedgerEvent<"incident"> {
  const facts = lineFacts.incident.write(incident, currentFormat);
  return { type: "incident", at: toSeconds(incident.openedAtMs), subject, ...facts };
}

export function auditEvent(entry: AuditEntry): LedgerEvent<"audit"> {
  return { type: "audit", at: toSeconds(entry.atMs), ...lineFacts.audit.write(entry, currentFormat) };
}
