import { Refusal } from "../../../contract/failure.js";
import { dateOf, dayMs, toMs } from "../../../contract/units.js";
import { notRecoveredWords } from "../../../record/codes/service-incidents.js";
import type { ChainedLine } from "../../../record/ledger/chain.js";
import { auditActions, auditSubjects, incidentSubjects } from "../../../record/ledger/subjects.js";
import type { PublicRecord } from "../../../record/public-record.js";
import { withdrawalsIn } from "../../../record/transcripts/removals.js";
import { systemClock } from "../../base/clock.js";
import { createContext } from "../../store/commit.js";
import { lastPlayMs } from "../../store/home-reader.js";
import { reportIncident } from "../../store/report-incidents.js";
import { requestPublication } from "../../store/request-publication.js";
import type { Store } from "../../store/store.js";
import { extensionFaults } from "../../verify/extension-faults.js";
import { publicRecordOf } from "../disclose.js";
import { readSnapshot } from "../jobs/read-snapshot.js";
import type { PublishedSite } from "./published-site.js";
import { recoverHistory, recoverRoster, recoverRules } from "./recover-history.js";
import { recoverResults, recoverRounds, recoverSweeps } from "./recover-play.js";
import { apportionUsage, recoverOtherUsage } from "./recover-usage.js";

export interface CaughtUp {
  rounds: number;
  sweeps: number;
  /** What the export could not give back, as the public incident has it. Null if the backup lacked nothing. */
  notRecovered: string | null;
}

const noLog = { info(): void {}, warn(): void {}, error(): void {} };

/** Takes into a restored store whatever the site published after the backup. The caller's transaction makes it atomic. */
export function catchUp(store: Store, site: PublishedSite): CaughtUp {
  const before = ownRecord(store, site);
  // The record reads its play on demand, so this is counted before the store changes.
  const [roundsBefore, sweepsBefore] = [before.rounds.length, before.sweeps.length];
  const keptRuns = store.recovery.endedRuns();
  const isBehind = isBackupBehind(store, site);
  const lostRoundIds = isBehind ? recoverRecord(store, site) : [];
  recoverStamps(store, site);
  if (!isBehind) return { rounds: 0, sweeps: 0, notRecovered: null };

  const after = ownRecord(store, site);
  const [loss] = extensionFaults(site.record, after);
  if (loss) throw new Refusal(`The backup could not be brought up to ${site.name} (${loss}), so nothing was restored.`);
  apportionUsage(store, keptRuns, after, site.record);
  recoverOtherUsage(store, ownRecord(store, site), site.record);

  const counts = {
    rounds: after.rounds.length - roundsBefore,
    sweeps: after.sweeps.length - sweepsBefore,
  };
  return { ...counts, notRecovered: reportRecovery(store, site, counts, lostRoundIds) };
}

function ownRecord(store: Store, { record }: PublishedSite): PublicRecord {
  const ruleBook = store.ruleBooks.inForce() ?? record.ruleBook;
  const venue = store.facts.get("venueKind");
  const rehearsal = venue === null ? record.rehearsal : venue === "replay";
  // The store has no time of its own, and only the seasons up to its last play are surely fixed.
  const takenAtMs = lastPlayMs({ store });
  return publicRecordOf(
    readSnapshot(store, { takenAtMs, rehearsal, ruleBook, roster: store.roster.current() }),
    record.publisher,
  );
}

/** Refuses unless one of the two ledgers extends the other. */
function isBackupBehind(store: Store, { name, ledger: { chain } }: PublishedSite): boolean {
  const ownSeq = store.ledger.head()?.seq ?? 0;
  const sharedSeq = Math.min(ownSeq, chain.length);
  if (store.ledger.sha256At(sharedSeq) === (chain[sharedSeq - 1]?.sha256 ?? null)) return chain.length > ownSeq;
  throw new Refusal(
    `${name} is not this backup's own site (their ledgers differ at line ${sharedSeq}), so nothing was restored. Use a backup from before the two parted.`,
  );
}

/** Returns the void rounds whose bets are in neither the backup nor the site. */
function recoverRecord(store: Store, site: PublishedSite): number[] {
  const { record, ledger } = site;
  const ownSalts = new Map(record.rounds.map(({ id }) => [id, store.rounds.saltOf(id)]));
  recoverRules(store, site);
  recoverSweeps(store, site);
  recoverRounds(store, site);
  recoverRoster(store, site);
  recoverResults(store, site);
  recoverHistory(store, site);

  // The store has written lines of its own for all of that, and the published ones take their place.
  store.recovery.empty("ledger");
  for (const [index, line] of ledger.lines.entries()) store.ledger.add(ledger.chain[index] as ChainedLine, line);
  store.recovery.empty("round_salts");
  for (const round of record.rounds) {
    const salt = round.salt ?? ownSalts.get(round.id);
    if (salt) store.rounds.addSalt(round.id, salt);
  }
  return record.rounds.filter((round) => round.void && store.rounds.saltOf(round.id) === null).map(({ id }) => id);
}

function recoverStamps(store: Store, { ledger, folder }: PublishedSite): void {
  for (const { seq, authority, time, file } of ledger.index.stamps) {
    store.stamps.add({ seq, authority, timeMs: toMs(time) }, folder.read(file));
  }
}

/** These had aged out of the site. Unless they are withdrawn, a longer `transcript_days` would publish them empty. */
function lostTranscriptPaths(store: Store): string[] {
  const withdrawn = withdrawalsIn(store.history.allAudit());
  return store.recovery
    .runsWithoutTranscript()
    .flatMap((runId) => store.runs.transcriptPath(runId) ?? [])
    .filter((path) => !withdrawn.has(path));
}

function reportRecovery(
  store: Store,
  site: PublishedSite,
  counts: Omit<CaughtUp, "notRecovered">,
  lostRoundIds: number[],
): string {
  const { record, ledger } = site;
  const headMs = Math.max(record.takenAtMs, toMs(ledger.lines.at(-1)?.at ?? 0));
  const rehearsalMs = store.facts.get("rehearsalClockMs");
  if (rehearsalMs !== null) store.facts.set("rehearsalClockMs", Math.max(rehearsalMs, headMs));
  // The old home has reported the days that it missed.
  if (store.ruleBooks.inForce()) store.facts.set("sweepsAccountedThrough", dateOf(headMs - dayMs));

  const hasLiveBets = record.rounds.some(({ entries }) => entries.some(({ bet }) => bet?.orders === "live"));
  const lostPaths = lostTranscriptPaths(store);
  const params = {
    ...counts,
    last_export_at_ms: headMs,
    has_live_bets: hasLiveBets,
    lost_void_rounds: lostRoundIds.length,
    lost_transcripts: lostPaths.length,
  };

  const clock = { ...systemClock, nowMs: () => store.facts.get("rehearsalClockMs") ?? site.verifiedAtMs };
  const context = createContext({ store, clock, log: noLog }, () => {});
  for (const path of lostPaths) context.audit("engine", auditActions.withdraw, path, "It was lost with the old home.");
  // `verify` looks for the incident straight after this entry.
  const unsealed = ledger.state.openSweep?.date;
  if (unsealed && !store.sweeps.has(unsealed))
    context.audit(
      "engine",
      auditActions.restart,
      auditSubjects.sweep(unsealed),
      "It was lost with the old home, unsealed.",
    );
  reportIncident(context, incidentSubjects.restore, { code: "home_restored", params });
  requestPublication(context);
  return notRecoveredWords(params);
}
