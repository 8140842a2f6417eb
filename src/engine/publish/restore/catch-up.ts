import { Refusal } from "../../../contract/failure.js";
import { dateOf, dayMs, isoOf } from "../../../contract/units.js";
import type { ChainedLine } from "../../../record/ledger/chain.js";
import { auditActions, auditSubjects, correctionReason } from "../../../record/ledger/subjects.js";
import { type PublicRecord, publicRecordOf } from "../../../record/public-record.js";
import { formatCount } from "../../../text/format.js";
import { systemClock } from "../../base/clock.js";
import { createContext, requestPublication } from "../../store/commit.js";
import { enterPast } from "../../store/enter-past.js";
import { reportIncident } from "../../store/report-incidents.js";
import type { Store } from "../../store/store.js";
import { extensionFaults } from "../../verify/extension-faults.js";
import { toMs } from "../../verify/read/rebuild-market.js";
import { readSnapshot } from "../jobs/read-snapshot.js";
import type { PublishedSite } from "./published-site.js";
import { recoverHistory, recoverRoster, recoverRules, recoverUsage } from "./recover-history.js";
import { recoverResults, recoverRounds, recoverSweeps } from "./recover-play.js";

export interface CaughtUp {
  rounds: number;
  sweeps: number;
  /** What the export could not give back, as the public incident has it. Null if the backup lacked nothing. */
  notRecovered: string | null;
}

const noLog = { info(): void {}, warn(): void {}, error(): void {} };

/** Takes into a restored store whatever the site published after the backup. The caller's transaction makes it atomic. */
export function catchUp(store: Store, site: PublishedSite, hadLedger: boolean): CaughtUp {
  const before = ownRecord(store, site);
  const isBehind = isBackupBehind(store, before, site, hadLedger);
  const lostRoundIds = isBehind ? recoverRecord(store, site, hadLedger) : [];
  recoverStamps(store, site);
  if (!isBehind) return { rounds: 0, sweeps: 0, notRecovered: null };

  const after = ownRecord(store, site);
  const [loss] = extensionFaults(site.record, after);
  if (loss) throw new Refusal(`The backup could not be brought up to ${site.name} (${loss}), so nothing was restored.`);
  recoverUsage(store, after, site.record);
  const counts = {
    rounds: after.rounds.length - before.rounds.length,
    sweeps: after.sweeps.length - before.sweeps.length,
  };
  return { ...counts, notRecovered: reportRecovery(store, site, counts, lostRoundIds) };
}

function ownRecord(store: Store, { record }: PublishedSite): PublicRecord {
  const ruleBook = store.ruleBooks.inForce() ?? record.ruleBook;
  const venue = store.facts.get("venueKind");
  const rehearsal = venue === null ? record.rehearsal : venue === "replay";
  // The store has no time of its own, and only the seasons up to its last play are surely fixed.
  const takenAtMs = Math.max(store.rounds.lastStartMs() ?? 0, store.sweeps.last()?.startedAtMs ?? 0);
  return publicRecordOf(
    readSnapshot(store, { takenAtMs, rehearsal, ruleBook, roster: store.roster.current() }),
    record.publisher,
  );
}

/** Refuses unless one of the two records extends the other. */
function isBackupBehind(store: Store, own: PublicRecord, site: PublishedSite, hadLedger: boolean): boolean {
  const refusal = (why: string): Refusal =>
    new Refusal(
      `${site.name} is not this backup's own site (${why}), so nothing was restored. Use a backup from before the two parted.`,
    );
  if (hadLedger && site.ledger) {
    const { chain } = site.ledger;
    const sharedSeq = Math.min(store.ledger.head()?.seq ?? 0, chain.length);
    if (store.ledger.sha256At(sharedSeq) !== (chain[sharedSeq - 1]?.sha256 ?? null))
      throw refusal(`their ledgers differ at line ${sharedSeq}`);
    return chain.length > (store.ledger.head()?.seq ?? 0);
  }
  // The site was upgraded after the backup, or not at all. The entries that this restore's own upgrade made are new to it.
  const backedUp = hadLedger
    ? own
    : { ...own, changelog: own.changelog.filter(({ reason }) => reason !== correctionReason) };
  if (!site.ledger && extensionFaults(site.record, backedUp).next().done) return false;
  const [fault] = hadLedger ? extensionFaults(site.record, own) : extensionFaults(backedUp, site.record);
  if (fault) throw refusal(fault);
  return true;
}

/** Returns the void rounds whose bets are in neither the backup nor the site. */
function recoverRecord(store: Store, site: PublishedSite, hadLedger: boolean): number[] {
  const { record, ledger } = site;
  // Salts that this restore's own upgrade made do not open the site's hashes.
  const ownSalts = new Map(
    store.rounds.all().map(({ id }) => [id, hadLedger || !ledger ? store.rounds.saltOf(id) : null]),
  );
  recoverRules(store, site);
  recoverSweeps(store, site);
  recoverRounds(store, site);
  recoverRoster(store, site);
  recoverResults(store, site);
  recoverHistory(store, site);

  // The store has written lines of its own for all of that, and the published ones take their place.
  store.recovery.empty("ledger");
  if (ledger)
    for (const [index, line] of ledger.lines.entries()) store.ledger.add(ledger.chain[index] as ChainedLine, line);
  else enterPast(store);
  const salts = record.rounds.map(({ id, void: voided, salt }) => {
    return {
      id,
      isVoid: voided !== null,
      salt: salt ?? ownSalts.get(id) ?? (ledger || voided ? null : store.rounds.saltOf(id)),
    };
  });
  store.recovery.empty("round_salts");
  for (const { id, salt } of salts) if (salt !== null) store.rounds.addSalt(id, salt);
  return salts.filter(({ isVoid, salt }) => isVoid && salt === null).map(({ id }) => id);
}

function recoverStamps(store: Store, { ledger, folder }: PublishedSite): void {
  for (const { seq, authority, time, file } of ledger?.index.stamps ?? []) {
    store.stamps.add({ seq, authority, timeMs: toMs(time) }, folder.read(file));
  }
}

function reportRecovery(
  store: Store,
  site: PublishedSite,
  counts: Omit<CaughtUp, "notRecovered">,
  lostRoundIds: number[],
): string {
  const { record, ledger } = site;
  const headMs = Math.max(record.takenAtMs, toMs(ledger?.lines.at(-1)?.at ?? 0));
  const rehearsalMs = store.facts.get("rehearsalClockMs");
  if (rehearsalMs !== null) store.facts.set("rehearsalClockMs", Math.max(rehearsalMs, headMs));
  // The old home has reported the days that it missed.
  if (store.ruleBooks.inForce()) store.facts.set("sweepsAccountedThrough", dateOf(headMs - dayMs));

  const hasLiveBets = record.rounds.some(({ entries }) => entries.some(({ bet }) => bet?.orders === "live"));
  const notRecovered = [
    `anything after the last export, of ${isoOf(headMs)}`,
    `the order keys and unclaimed winnings of ${hasLiveBets ? "the" : "any"} live bets since the backup, which must be claimed by hand`,
    lostRoundIds.length > 0 &&
      `the bets of ${formatCount(lostRoundIds.length, "void round")}, whose voids can no longer be reversed`,
    "each run's own usage, and the private evidence of incidents",
    !ledger && "vetoes",
  ]
    .filter(Boolean)
    .join("; ");

  const clock = { ...systemClock, nowMs: () => store.facts.get("rehearsalClockMs") ?? site.verifiedAtMs };
  const context = createContext({ store, clock, log: noLog }, () => {});
  const unsealed = ledger?.state.openSweep?.date;
  if (unsealed && !store.sweeps.has(unsealed))
    context.audit(
      "engine",
      auditActions.restart,
      auditSubjects.sweep(unsealed),
      "It was lost with the old home, unsealed.",
    );
  reportIncident(context, "restore", {
    cause: "engine",
    title: "The home was restored from a backup",
    what: `${formatCount(counts.rounds, "round")} and ${formatCount(counts.sweeps, "sweep")} were taken back from the published record. Not recovered: ${notRecovered}.`,
    fix: "The ledger goes on from its published head, and every published figure stands.",
  });
  requestPublication(context);
  return notRecovered;
}
