// Whether the export's other files say what the ledger says: no more, no less, and nothing else.

import { isDeepStrictEqual } from "node:util";
import { uncoded } from "../../../contract/coded.js";
import { hadResolvedBy } from "../../../contract/counting.js";
import { isSettled, type MarketStatus } from "../../../contract/market.js";
import type { RuleBook } from "../../../contract/rules.js";
import { fromMicros, toMs, toSeconds } from "../../../contract/units.js";
import { paths, resultsPath } from "../../../record/export-paths.js";
import type { PublicContestant } from "../../../record/facts/contestant.js";
import { listedContestant } from "../../../record/facts/contestant.js";
import { methodologyChangelog } from "../../../record/facts/methodology-changelog.js";
import type { PublicRound } from "../../../record/facts/round.js";
import { isDisclosed } from "../../../record/facts/round.js";
import { publishedRuleBook } from "../../../record/facts/rule-book.js";
import { currentFormat } from "../../../record/formats.js";
import type { LedgerLine, LineOf } from "../../../record/ledger/lines.js";
import { eventOf, recordedStatus } from "../../../record/ledger/lines.js";
import { correctionReason } from "../../../record/legacy/corrections.js";
import type { PublicRecord } from "../../../record/public-record.js";
import { groupBy } from "../../../record/stats/aggregate.js";
import { formerContestants } from "../../../record/stats/contestants.js";
import { voidsIn } from "../../../record/stats/sweep-voids.js";
import { shown } from "../../../text/shown.js";
import { compareJson } from "../differences.js";
import type { Findings } from "../findings.js";
import { type LedgerState, sweepPartKey } from "./ledger-state.js";

export function checkAgreement(record: PublicRecord, state: LedgerState, findings: Findings): void {
  checkTerms(record, state, findings);
  checkRounds(record, state, findings);
  checkSweeps(record, state, findings);
  checkHistory(record, state, findings);
}

/** Compares the keys of `built`, which comes from the file named in `subject`, with the line's. Either may be absent. */
function agree(subject: string, built: object | null, line: LedgerLine | undefined, findings: Findings): void {
  if (built && line) {
    // A line of an older format lacks the later keys.
    const recorded = Object.fromEntries(Object.keys(built).map((key) => [key, Reflect.get(line, key) ?? null]));
    compareJson(built, recorded, `${subject}, against ledger line ${line.seq}: $`, findings);
  } else if (built) findings.add(`${subject} is not in the ledger`);
  else if (line) findings.add(`${subject} is missing, though ledger line ${line.seq} records it`);
}

/** Before its first play, a home exports the rules and the roster of its configuration. */
function checkTerms(
  record: PublicRecord,
  { terms, venue, contestants, changes }: LedgerState,
  findings: Findings,
): void {
  const compare = (published: unknown, recorded: unknown, key: string): void =>
    compareJson(published, recorded, `${paths.methodology}, against the ledger: $${key}`, findings);
  const hasPlayed = record.rounds.length + record.sweeps.length > 0;
  const bookJson = (book: RuleBook): unknown => publishedRuleBook.write(book, currentFormat);
  const contestantJson = (each: PublicContestant): unknown => listedContestant.write(each, currentFormat);
  if (terms.ruleBook) compare(bookJson(record.ruleBook), bookJson(terms.ruleBook), "");
  else if (hasPlayed) findings.add("the ledger records play, but no rules");
  if (venue !== null) compare(record.rehearsal, venue === "replay", ".rehearsal");
  const upgrade = changes.find(({ afterwards, reason }) => afterwards && reason === correctionReason);
  compare(record.correctedOn, upgrade?.date ?? null, ".corrected_on");
  if (!hasPlayed) return;
  compare(record.roster.map(contestantJson), terms.roster, ".roster");
  for (const former of formerContestants(record)) {
    compare(contestantJson(former), contestants.get(former.key), `.former_contestants[key=${shown(former.key)}]`);
  }
}

function checkRounds({ rounds }: PublicRecord, state: LedgerState, findings: Findings): void {
  const published = new Set(rounds.map(({ id }) => id));
  for (const [id, line] of state.starts)
    if (!published.has(id)) agree(`${paths.rounds}: round ${id}`, null, line, findings);
  for (const round of rounds) {
    const { id } = round;
    const subject = (part: string): string => `${paths.rounds}: ${part} of round ${id}`;
    agree(subject("the start"), eventOf("round-started", round), state.starts.get(id), findings);
    agree(subject("the end"), endOf(round, state.ends.get(id)), state.ends.get(id), findings);
    const voided = round.void && eventOf("void", { ...round.void, roundId: id });
    agree(subject("the void"), voided, state.voids.get(id), findings);
    if (round.state === "running" && round.endedAtMs !== null)
      findings.add(`${paths.rounds}: round ${id} has ended, but is shown as running`);
    if (isDisclosed(round))
      checkResult(() => subject("the result"), round.market.conditionId, round.status, state, findings);
  }
}

/** Only the ledger has the hashes of transcripts, which are held against the files. */
function endOf(round: PublicRound, line?: LineOf<"round-ended">): object | null {
  const { id: roundId, entries, salt, endedAtMs } = round;
  if (isDisclosed(round))
    return eventOf("round-ended", {
      roundId,
      entries,
      salt: salt ?? "",
      atMs: endedAtMs ?? 0,
      transcripts: line?.transcripts,
    });
  return endedAtMs === null ? null : { at: toSeconds(endedAtMs) };
}

/** The states before a result, such as `waiting`, move no figure and are not in the ledger. */
function checkResult(
  subject: () => string,
  conditionId: string,
  status: MarketStatus,
  state: LedgerState,
  findings: Findings,
): void {
  const newest = state.resultOf(conditionId);
  const line = newest && isSettled(newest.state) ? newest : undefined;
  const built = isSettled(status.state) ? recordedStatus.write(status, currentFormat) : null;
  const isSame =
    built?.state === line?.state &&
    built?.resolved_at === line?.resolved_at &&
    built?.payouts?.join() === line?.payouts?.join();
  if (!isSame) agree(subject(), built, line, findings);
}

function checkSweeps({ sweeps, duels }: PublicRecord, state: LedgerState, findings: Findings): void {
  const duelsByDate = groupBy(duels, (duel) => duel.date ?? "");
  const [unmatchedSeals, unmatchedVoids] = [new Map(state.seals), new Map(state.sweepVoids)];
  for (const sweep of sweeps) {
    const { date, seal } = sweep;
    const file = resultsPath(date);
    const sealed = eventOf("seal", {
      sweep,
      seal,
      duels: duelsByDate.get(date) ?? [],
      transcripts: state.seals.get(date)?.transcripts,
    });
    agree(`the sweep of ${date}`, sealed, state.seals.get(date), findings);
    unmatchedSeals.delete(date);
    for (const { market, status, resolvedBeforeSeal, closingPricesMicros } of sweep.markets) {
      const closing = state.closings.get(market.conditionId);
      // A round's market may have closed once already, before the venue put its close off and it was swept.
      const line = closing && toMs(closing.seen_at) >= seal.sealedAtMs ? closing : undefined;
      const prices = closingPricesMicros?.map(fromMicros);
      if (prices?.join() !== line?.prices.join())
        agree(`${file}: closing_prices of market ${shown(market.id)}`, prices ? { prices } : null, line, findings);
      checkResult(
        () => `${file}: the result of market ${shown(market.id)}`,
        market.conditionId,
        status,
        state,
        findings,
      );
      if (resolvedBeforeSeal && !hadResolvedBy(status.result, seal.sealedAtMs)) {
        findings.add(`${file}: market ${shown(market.id)} is marked resolved_before_seal, but had not resolved`);
      }
    }
    for (const [part, voided] of voidsIn(sweep)) {
      const event = eventOf("sweep-void", { ...part, ...voided });
      agree(`${file}: a void`, event, state.sweepVoids.get(sweepPartKey(event)), findings);
      unmatchedVoids.delete(sweepPartKey(event));
    }
  }
  for (const line of unmatchedSeals.values()) agree(`the sweep of ${line.date}`, null, line, findings);
  for (const line of unmatchedVoids.values()) agree(`${resultsPath(line.date)}: a void`, null, line, findings);
}

function checkHistory(record: PublicRecord, state: LedgerState, findings: Findings): void {
  const { changelog, incidents, audit, format } = record;
  const agreeAll = (subject: string, built: object[], lines: LedgerLine[]): void => {
    for (let index = 0; index < Math.max(built.length, lines.length); index += 1) {
      agree(`${subject} ${index + 1}`, built[index] ?? null, lines[index], findings);
    }
  };
  const own = changelog.slice(methodologyChangelog.length);
  const shipped = methodologyChangelog.map((entry) => (format < 3 ? { ...entry, ...uncoded } : entry));
  if (!isDeepStrictEqual(changelog, [...shipped, ...own.map((entry) => ({ ...entry, source: "home" }))])) {
    findings.add(`${paths.methodology}: the changelog is not the methodology's entries, followed by the home's`);
  }
  const changes = own.map(({ source, ...entry }) => entry);
  agreeAll(`${paths.methodology}: the home's change`, changes, state.changes);
  // Only the ledger has an incident's subject.
  const incidentEvents = incidents.map((incident, index) =>
    eventOf("incident", { ...incident, subject: state.incidents[index]?.subject ?? "" }),
  );
  agreeAll(`${paths.incidents}: incident`, incidentEvents, state.incidents);
  const auditEvents = audit.map((entry) => eventOf("audit", entry));
  agreeAll(`${paths.audit}: entry`, auditEvents, state.audit);
}
