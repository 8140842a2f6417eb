import type { Sweep } from "../../contract/records.js";
import { type Books, changelogOf, configuredRoster, isRehearsal, ruleBookOf } from "../core/home-reader.js";
import type { Snapshot } from "../stats/snapshot.js";
import type { Store } from "../store/store.js";

/** What a snapshot needs that only the clock and the configuration can tell. */
export type Vantage = Pick<Snapshot, "takenAtMs" | "rehearsal" | "ruleBook" | "roster">;

export function vantageOf(books: Books): Vantage {
  const stored = books.store.roster.current();
  const roster = stored.length > 0 ? stored : configuredRoster(books.config);
  return { takenAtMs: books.clock.nowMs(), rehearsal: isRehearsal(books), ruleBook: ruleBookOf(books), roster };
}

/** It is consistent for as long as the caller's transaction lasts. */
export function readSnapshot(store: Store, vantage: Vantage): Snapshot {
  const everyone = store.roster.everyone();
  let sweeps: Sweep[] | undefined;
  return {
    ...vantage,
    changelog: changelogOf(store),
    everyContestant: everyone.length > 0 ? everyone : vantage.roster,
    rounds: store.rounds.all(),
    // Most of the record, and not every job needs it.
    get sweeps(): Sweep[] {
      sweeps ??= store.sweeps.all();
      return sweeps;
    },
    duels: store.duels.all(),
    incidents: store.incidents.all(),
    audit: store.history.allAudit(),
    selfCheckTurns: store.roster.selfCheckTurns(),
    sealedText: (date) => store.seals.text(date) ?? "",
    transcript: (runId) => store.runs.transcript(runId),
  };
}
