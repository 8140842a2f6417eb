import type { Sweep } from "../../contract/records.js";
import { changelogOf, configuredRoster, type HomeReader, isRehearsal, ruleBookOf } from "../core/home-reader.js";
import type { Snapshot } from "../stats/snapshot.js";
import type { Store } from "../store/store.js";

/** What a snapshot needs that only the clock and the configuration can tell. */
export type SnapshotInputs = Pick<Snapshot, "takenAtMs" | "rehearsal" | "ruleBook" | "roster">;

export function snapshotInputsOf(reader: HomeReader): SnapshotInputs {
  const stored = reader.store.roster.current();
  const roster = stored.length > 0 ? stored : configuredRoster(reader.setup.config);
  return { takenAtMs: reader.clock.nowMs(), rehearsal: isRehearsal(reader), ruleBook: ruleBookOf(reader), roster };
}

/** It is consistent for as long as the caller's transaction lasts. */
export function readSnapshot(store: Store, snapshotInputs: SnapshotInputs): Snapshot {
  const everyone = store.roster.everyone();
  let sweeps: Sweep[] | undefined;
  return {
    ...snapshotInputs,
    changelog: changelogOf(store),
    everyContestant: everyone.length > 0 ? everyone : snapshotInputs.roster,
    rounds: store.rounds.all(),
    // Most of the record, and not every job needs it.
    get sweeps(): Sweep[] {
      sweeps ??= store.sweeps.all();
      return sweeps;
    },
    duels: store.duels.all(),
    incidents: store.incidents.all(),
    audit: store.history.allAudit(),
    otherUsage: store.otherUsage.all(),
    sealedText: (date) => store.seals.text(date) ?? "",
    transcript: (runId) => store.runs.transcript(runId),
  };
}
