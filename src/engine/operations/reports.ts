import { Refusal } from "../../contract/failure.js";
import type { Candidate, ExportSummary, Reports } from "../../contract/operations.js";
import { type Books, changelogOf, pendingAmendmentsOf, ruleBookOf } from "../core/home-reader.js";
import type { Analyst } from "../jobs/jobs.js";
import { vantageOf } from "../jobs/read-snapshot.js";
import { rulesAreFrozen } from "../rules/seasons.js";
import { type Activity, statusOf } from "./status.js";

/** What reports get differently from a running engine and from a store at rest. */
export interface ReportSources {
  analyst: Analyst;
  activity(): Activity;
  candidates(): Promise<Candidate[]>;
}

export function reportsOn(books: Books, { analyst, activity, candidates }: ReportSources): Reports {
  const { store } = books;
  // One transaction each, because without the lock an engine may start writing at any moment.
  const reading = async <T>(read: () => T): Promise<T> => store.read(read);
  return {
    status: () => reading(() => statusOf(books, activity())),
    markets: candidates,
    rounds: ({ limit, pending }) =>
      reading(() =>
        pending
          ? store.rounds
              .pendingIds()
              .slice(0, limit)
              .map((roundId) => store.rounds.get(roundId))
          : store.rounds.newest(limit),
      ),
    round: ({ roundId }) => reading(() => store.rounds.get(roundId)),
    sweeps: ({ limit }) => reading(() => store.sweeps.newest(limit)),
    sweep: ({ date }) => reading(() => store.sweeps.get(date)),
    transcript: ({ runId }) =>
      reading(() => {
        if (store.runs.prompt(runId) === null) throw new Refusal(`There is no run ${runId}.`);
        return store.runs.transcript(runId);
      }),
    incidents: ({ limit }) => reading(() => store.incidents.newest(limit)),
    audit: ({ limit }) => reading(() => store.history.newestAudit(limit)),
    duels: () => reading(() => store.duels.all().reverse()),
    rules: () =>
      reading(() => {
        const ruleBook = ruleBookOf(books);
        const frozen = rulesAreFrozen(ruleBook.seasons, books.clock.nowMs());
        return { ...ruleBook, frozen, pendingAmendments: pendingAmendmentsOf(books), changelog: changelogOf(store) };
      }),
    standings: async () => analyst({ name: "standings", input: null, vantage: vantageOf(books) }),
    previewVoid: async ({ roundId }) => {
      const round = store.rounds.get(roundId);
      const changes =
        round.state === "resolved"
          ? await analyst({ name: "voidEffect", input: roundId, vantage: vantageOf(books) })
          : [];
      return { round, resultKnown: round.status.result !== null, changes };
    },
    exportSite: async ({ dir }) => exportTo(books, analyst, dir),
  };
}

export function exportTo(books: Books, analyst: Analyst, dir: string): Promise<ExportSummary> {
  const { operator, site, disclosure } = books.config.publish;
  const input = { dir, publisher: { operator, site, disclosure } };
  return analyst({ name: "exportSite", input, vantage: vantageOf(books) });
}
