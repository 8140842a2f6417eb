// Whether a record keeps all that an older one held. It needs no ledger, so it serves for every format.

import { isDeepStrictEqual } from "node:util";
import { isSettled, type MarketStatus } from "../../contract/market.js";
import type { AuditEntry } from "../../contract/records.js";
import type { PublicMarket } from "../../record/facts/market.js";
import type { PublicRound } from "../../record/facts/round.js";
import { playersOf } from "../../record/facts/round.js";
import type { PublicSweep } from "../../record/facts/sweep.js";
import { currentFormat } from "../../record/formats.js";
import { committedFactsOf, sweepDetailsSha256Of } from "../../record/ledger/commitments.js";
import { eventOf, recordedStatus } from "../../record/ledger/lines.js";
import { auditActions, auditSubjects } from "../../record/ledger/subjects.js";
import type { PublicRecord } from "../../record/public-record.js";
import { amendmentsBetween } from "../../record/rules/amendments.js";
import { begunSeasons } from "../../record/rules/seasons.js";
import { shown } from "../../text/shown.js";

/** Whether the audit log has gained an entry of that action on that subject. */
type WasDone = (action: string, subject: string) => boolean;

export function* extensionFaults(older: PublicRecord, newer: PublicRecord): Generator<string> {
  yield* roundExtensionFaults(older, newer);
  yield* sweepFaults(older, newer);
  yield* historyFaults(older, newer);
  // Until its first play, a home takes its rules and its venue from its configuration.
  if (older.rounds.length + older.sweeps.length > 0) yield* termsFaults(older, newer);
}

export function* roundExtensionFaults(
  older: Pick<PublicRecord, "rounds" | "audit">,
  newer: PublicRecord,
): Generator<string> {
  const wasDone = doneSince(older.audit, newer.audit);
  const kept = new Map(newer.rounds.map((round) => [round.id, round]));
  for (const was of older.rounds) {
    const is = kept.get(was.id);
    const fault = is ? roundFault(was, is, wasDone) : "was dropped";
    if (fault) yield `round ${was.id} ${fault}`;
  }
}

function roundFault(was: PublicRound, is: PublicRound, wasDone: WasDone): string | null {
  const startOf = (round: PublicRound): unknown => [
    eventOf("round-started", round),
    playersOf(round).map(({ agent }) => agent),
  ];
  if (!isDeepStrictEqual(startOf(was), startOf(is))) return "has another market, start or players";
  if (!isDeepStrictEqual(was.void, is.void)) {
    const isAccounted =
      (!was.void || wasDone(auditActions.unvoid, auditSubjects.round(was.id))) &&
      (!is.void || wasDone(auditActions.void, auditSubjects.round(was.id)));
    if (!isAccounted) return "has a change of void that no later entry accounts for";
  }
  if (was.entries.length === 0 || is.void) return null;
  if (!isDeepStrictEqual(was.entries.map(committedFactsOf), is.entries.map(committedFactsOf)))
    return "has other entries";
  return isResultKept(was.market, was.status, is.status, wasDone) ? null : "has another result, with no correction";
}

function* sweepFaults(older: PublicRecord, newer: PublicRecord): Generator<string> {
  const wasDone = doneSince(older.audit, newer.audit);
  // A correction names a market as its round listed it, and a venue may have renumbered it since the sweep.
  const roundListings = new Map(newer.rounds.map(({ market }) => [market.conditionId, market]));
  const kept = new Map(newer.sweeps.map((sweep) => [sweep.date, sweep]));
  for (const was of older.sweeps) {
    const is = kept.get(was.date);
    const name = `the sweep of ${was.date}`;
    if (!is) yield `${name} was dropped`;
    else if (!isDeepStrictEqual(fixedFactsOf(was), fixedFactsOf(is)))
      yield `${name} has another seal, other times or other runs`;
    else if (![null, is.seal.publishedAtMs].includes(was.seal.publishedAtMs))
      yield `${name} has another time of publication`;
    else {
      const markets = new Map(is.markets.map((swept) => [swept.market.conditionId, swept]));
      for (const { market, status, closingPricesMicros } of was.markets) {
        const later = markets.get(market.conditionId);
        // Closing prices can come only while a market has no result.
        const isFixed = closingPricesMicros !== null || isSettled(status.state);
        if (isFixed && !isDeepStrictEqual(closingPricesMicros, later?.closingPricesMicros))
          yield `market ${shown(market.id)} of ${name} has other closing prices`;
        const listing = roundListings.get(market.conditionId) ?? market;
        if (isResultKept(listing, status, later?.status, wasDone)) continue;
        yield `market ${shown(market.id)} of ${name} has another result, with no correction`;
      }
    }
  }
}

/** Format 1 did not publish `selfReported`. */
function fixedFactsOf(sweep: PublicSweep): unknown {
  const { seal, startedAtMs, runs } = sweep;
  const details = sweepDetailsSha256Of({ ...sweep, runs: runs.map((run) => ({ ...run, selfReported: false })) });
  return [seal.sha256, seal.sealedAtMs, startedAtMs, details];
}

function isResultKept(
  market: PublicMarket,
  was: MarketStatus,
  is: MarketStatus | undefined,
  wasDone: WasDone,
): boolean {
  return (
    !isSettled(was.state) ||
    isDeepStrictEqual(recordedStatus.write(was, currentFormat), is && recordedStatus.write(is, currentFormat)) ||
    wasDone(auditActions.correct, auditSubjects.market(market.id))
  );
}

function* historyFaults(older: PublicRecord, newer: PublicRecord): Generator<string> {
  const firstLost = <Item>(was: Item[], is: Item[], keyOf: (item: Item, old: Item) => unknown): number =>
    was.findIndex(
      (old, index) => index >= is.length || !isDeepStrictEqual(keyOf(old, old), keyOf(is[index] as Item, old)),
    ) + 1;
  const lost = {
    "changelog entry": firstLost(older.changelog, newer.changelog, ({ date, change, reason }) => [
      date,
      change,
      reason,
    ]),
    "audit entry": firstLost(older.audit, newer.audit, (entry) => entry),
    // An open incident may have closed.
    incident: firstLost(older.incidents, newer.incidents, (each, old) => ({
      ...each,
      closedAtMs: old.closedAtMs && each.closedAtMs,
    })),
  };
  for (const [what, number] of Object.entries(lost)) if (number > 0) yield `${what} ${number} was changed or dropped`;
}

function* termsFaults(older: PublicRecord, newer: PublicRecord): Generator<string> {
  if (older.rehearsal !== newer.rehearsal) yield "one of the two is a rehearsal, and the other is not";
  const later = newer.changelog.slice(older.changelog.length).map(({ change }) => change);
  for (const amendment of amendmentsBetween(older.ruleBook, newer.ruleBook)) {
    // The value may have changed more than once.
    const [topic = ""] = amendment.split(" → ");
    if (!later.some((change) => change.includes(topic)))
      yield `a rule changed with no entry in the changelog (${amendment})`;
  }
  const begun = begunSeasons(older.ruleBook.seasons, older.takenAtMs);
  if (begun.some((start, index) => newer.ruleBook.seasons[index] !== start))
    yield "the date of a season that had begun changed";
}

function doneSince(older: AuditEntry[], newer: AuditEntry[]): WasDone {
  const done = new Set(newer.slice(older.length).map(({ action, subject }) => `${action} ${subject}`));
  return (action, subject) => done.has(`${action} ${subject}`);
}
