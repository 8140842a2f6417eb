import { memoized } from "../../../contract/memoized.js";
import type { Round, Sweep } from "../../../contract/records.js";
import {
  changelogOf,
  configuredRoster,
  type HomeReader,
  isRehearsal,
  ruleBookOf,
  storedRuleBook,
} from "../../store/home-reader.js";
import type { Store } from "../../store/store.js";
import type { Snapshot } from "../snapshot.js";

/** The parts of a snapshot that come from the clock and the configuration, which a job's process does not have. */
export type SnapshotInputs = Pick<Snapshot, "takenAtMs" | "rehearsal" | "ruleBook" | "roster">;

export function snapshotInputsOf(reader: HomeReader): SnapshotInputs {
  const roster = storedRoster(reader.store) ?? configuredRoster(reader.setup.config);
  return { takenAtMs: reader.clock.nowMs(), rehearsal: isRehearsal(reader), ruleBook: ruleBookOf(reader), roster };
}

function storedRoster(store: Store): Snapshot["roster"] | null {
  const roster = store.roster.current();
  return roster.length > 0 ? roster : null;
}

/** Parts of the snapshot are read on demand, so it is consistent only within the caller's transaction. */
export function readSnapshot(store: Store, snapshotInputs: SnapshotInputs): Snapshot {
  const everyone = store.roster.everyone();
  const rounds = memoized(() => store.rounds.all());
  const sweeps = memoized(() => store.sweeps.all());
  return {
    ...snapshotInputs,
    // These may have changed while the job waited its turn.
    ruleBook: storedRuleBook(store) ?? snapshotInputs.ruleBook,
    roster: storedRoster(store) ?? snapshotInputs.roster,
    changelog: changelogOf(store),
    correctedOn: store.facts.get("correctedOn"),
    everyContestant: everyone.length > 0 ? everyone : snapshotInputs.roster,
    revision: store.revision(),
    sweepsRevision: store.sweeps.revision(),
    get rounds(): Round[] {
      return rounds();
    },
    get sweeps(): Sweep[] {
      return sweeps();
    },
    sweepOn: (date) => store.sweeps.get(date),
    duels: store.duels.all(),
    incidents: store.incidents.all(),
    audit: store.history.allAudit(),
    otherUsage: store.otherUsage.all(),
    headAtMs: store.ledger.headAtMs(),
    ledger: () => ({
      head: store.ledger.head(),
      files: store.ledger.files(),
      stamps: store.stamps.all(),
      sha256At: (seq) => store.ledger.sha256At(seq),
    }),
    stampReply: (stamp) => store.stamps.reply(stamp),
    saltOf: (roundId) => store.rounds.saltOf(roundId),
    transcriptFrame: (runId) => store.transcriptFrames.of(runId),
    recoveredTranscript: (runId) => store.runs.recoveredTranscript(runId),
    sealedText: (date) => store.seals.text(date) ?? "",
    transcript: (runId) => store.runs.transcript(runId),
  };
}
