// The ledger's line for each event. The store writes them, and `verify` builds them again from an export's other files.
import type { MarketStatus } from "../../contract/market.js";
import type {
  AuditEntry,
  ChangelogEntry,
  Duel,
  Incident,
  Round,
  RoundVoid,
  Seal,
  Sweep,
  SweepPart,
  SweepVoid,
} from "../../contract/records.js";
import type { RuleBook } from "../../contract/rules.js";
import { fromMicros, isoOf } from "../../contract/units.js";
import { seconds } from "../encoding/numbers.js";
import { contestantJson } from "../facts/contestant.js";
import { ruleBookJson } from "../facts/rule-book.js";
import type { LedgerEvent } from "../schemas/ledger.js";
import type { ListedContestant } from "../stats/contestants.js";
import { entriesSha256Of, sweepDetailsSha256Of } from "./commitments.js";

export type RoundStart = Pick<Round, "kind" | "season" | "market" | "stakeMicros" | "sweptBefore" | "startedAtMs">;

export function rulesEvent(book: RuleBook, venue: string | null, atMs: number): LedgerEvent<"rules"> {
  return { type: "rules", at: seconds(atMs), venue, ...ruleBookJson(book) };
}

export function seasonsEvent(seasons: string[], atMs: number): LedgerEvent<"seasons"> {
  return { type: "seasons", at: seconds(atMs), seasons };
}

export function rosterEvent(roster: ListedContestant[], atMs: number): LedgerEvent<"roster"> {
  return { type: "roster", at: seconds(atMs), contestants: roster.map(contestantJson) };
}

export function changeEvent({ date, change, reason }: ChangelogEntry, atMs: number): LedgerEvent<"change"> {
  return { type: "change", at: seconds(atMs), date, change, reason };
}

export function roundStartedEvent(roundId: number, { market, ...round }: RoundStart): LedgerEvent<"round-started"> {
  return {
    type: "round-started",
    at: seconds(round.startedAtMs),
    round_id: roundId,
    kind: round.kind,
    season: round.season,
    stake: fromMicros(round.stakeMicros),
    swept_before: round.sweptBefore,
    market_id: market.id,
    condition_id: market.conditionId,
    event: market.event,
    category: market.category,
    question: market.question,
    outcomes: market.outcomes,
    prices: market.prices,
    closes: isoOf(market.closesAtMs),
  };
}

export function roundEndedEvent({ id, entries }: Round, salt: string, atMs: number): LedgerEvent<"round-ended"> {
  return { type: "round-ended", at: seconds(atMs), round_id: id, entries_sha256: entriesSha256Of(entries, salt) };
}

export function voidEvent(roundId: number, { cause, reason, atMs }: RoundVoid): LedgerEvent<"void"> {
  return { type: "void", at: seconds(atMs), round_id: roundId, cause, reason };
}

export function unvoidEvent(roundId: number, reason: string, atMs: number): LedgerEvent<"unvoid"> {
  return { type: "unvoid", at: seconds(atMs), round_id: roundId, reason };
}

export function sweepStartedEvent(date: string, atMs: number): LedgerEvent<"sweep-started"> {
  return { type: "sweep-started", at: seconds(atMs), date };
}

export function sealEvent(sweep: Sweep, seal: Pick<Seal, "sha256" | "sealedAtMs">, duels: Duel[]): LedgerEvent<"seal"> {
  return {
    type: "seal",
    at: seconds(seal.sealedAtMs),
    date: sweep.date,
    sha256: seal.sha256,
    started_at: seconds(sweep.startedAtMs),
    details_sha256: sweepDetailsSha256Of(sweep),
    duels: duels
      .toSorted((left, right) => left.id - right.id)
      .map(({ id, agent, oldModel, newModel }) => ({ duel_id: id, agent, old_model: oldModel, new_model: newModel })),
  };
}

/** `part` names a market by its condition id. */
export function sweepVoidEvent(
  { date, agent, market }: SweepPart,
  { reason, atMs }: SweepVoid,
  isReversal: boolean,
): LedgerEvent<"sweep-void" | "sweep-unvoid"> {
  const type = isReversal ? "sweep-unvoid" : "sweep-void";
  return { type, at: seconds(atMs), date, agent: agent ?? null, condition_id: market ?? null, reason };
}

export type ResultJson = Pick<LedgerEvent<"result">, "state" | "payouts" | "resolved_at">;

export function resultJson({ state, result }: MarketStatus): ResultJson {
  const payouts = result?.payoutsMicros.map(fromMicros) ?? null;
  return { state, payouts, resolved_at: seconds(result?.resolvedAtMs ?? null) };
}

export function resultEvent(
  type: "result" | "correction",
  conditionId: string,
  status: MarketStatus,
  atMs: number,
): LedgerEvent<"result" | "correction"> {
  return { type, at: seconds(atMs), condition_id: conditionId, ...resultJson(status) };
}

export function vetoEvent(conditionId: string, atMs: number): LedgerEvent<"veto"> {
  return { type: "veto", at: seconds(atMs), condition_id: conditionId };
}

export function incidentEvent(
  subject: string,
  { id, cause, title, what, fix, roundId, openedAtMs }: Omit<Incident, "evidence">,
): LedgerEvent<"incident"> {
  return { type: "incident", at: seconds(openedAtMs), id, subject, cause, title, what, fix, round_id: roundId };
}

export function auditEvent({ id, atMs, actor, action, subject, reason }: AuditEntry): LedgerEvent<"audit"> {
  return { type: "audit", at: seconds(atMs), id, actor, action, subject, reason };
}
