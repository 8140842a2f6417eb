import { setImmediate } from "node:timers/promises";
import type { ExportSummary } from "../../../contract/answers.js";
import { Refusal } from "../../../contract/failure.js";
import type { CostReport } from "../../../contract/money.js";
import type { Reports } from "../../../contract/operations.js";
import type { Standings } from "../../../contract/standings.js";
import { dateOf } from "../../../contract/units.js";
import { rulesAreFrozen } from "../../../record/rules/seasons.js";
import { copyRefusal } from "../../../text/restored-copy.js";
import { isWithin, realPathOf } from "../../base/paths.js";
import { digestOf } from "../../play/health/digest.js";
import { reviewOf, reviewsOf } from "../../play/health/reviews.js";
import { statusOf } from "../../play/health/status.js";
import { projectionOf } from "../../play/money/projection.js";
import { snapshotInputsOf } from "../../publish/jobs/read-snapshot.js";
import {
  agentKeyOf,
  changelogOf,
  type HomeReader,
  isRestoredCopy,
  pendingAmendmentsOf,
  ruleBookOf,
} from "../../store/home-reader.js";
import type { Store } from "../../store/store.js";
import { logReport } from "./log-report.js";
import type { ReportSources } from "./report-sources.js";
import { searchReports } from "./search-reports.js";
import { previewRoundVoid, previewSweepVoid } from "./void-previews.js";

const roundsPerTurn = 25;
const sweepsPerTurn = 5;

export function reportsOn(reader: HomeReader, sources: ReportSources): Reports {
  const { runJob, processState } = sources;
  const { store } = reader;
  // One transaction each, because without the lock an engine may start writing at any moment.
  const reading = async <T>(read: () => T): Promise<T> => store.read(read);
  // A long record takes many seconds, and each console that opens asks again.
  let lastStandings: { key: string; value: Standings } | undefined;
  return {
    ...sources.marketReports,
    ...searchReports(reader, sources),
    ...logReport(reader, sources),
    status: () => reading(() => statusOf(reader, processState())),
    rounds: async ({ limit, pending }) => {
      const ids = pending ? store.rounds.pendingIds().slice(0, limit) : store.rounds.newestIds(limit);
      return readInTurns(store, ids, roundsPerTurn, (roundId) => [store.rounds.priced(roundId)]);
    },
    round: ({ roundId }) => reading(() => store.rounds.priced(roundId)),
    sweeps: async ({ limit }) =>
      // An interrupted sweep can be discarded between two turns.
      readInTurns(store, store.sweeps.newestDates(limit), sweepsPerTurn, (date) =>
        store.sweeps.has(date) ? [store.sweeps.get(date)] : [],
      ),
    sweep: ({ date }) => reading(() => store.sweeps.get(date)),
    transcript: ({ runId }) =>
      reading(() => {
        store.runs.require(runId);
        return { ...store.runs.transcript(runId), play: store.runs.playOf(runId) };
      }),
    reviews: () => reading(() => reviewsOf(reader)),
    review: ({ runId }) => reading(() => reviewOf(reader, runId)),
    incidents: ({ limit }) => reading(() => store.incidents.newest(limit)),
    audit: ({ limit }) => reading(() => store.history.newestAudit(limit)),
    duels: () => reading(() => store.duels.all().reverse()),
    rules: () =>
      reading(() => {
        const ruleBook = ruleBookOf(reader);
        const frozen = rulesAreFrozen(ruleBook.seasons, reader.clock.nowMs());
        return { ...ruleBook, frozen, pendingAmendments: pendingAmendmentsOf(reader), changelog: changelogOf(store) };
      }),
    async standings(slice = {}): Promise<Standings> {
      const snapshotInputs = snapshotInputsOf(reader);
      const key = JSON.stringify([
        store.revision(),
        slice,
        { ...snapshotInputs, takenAtMs: dateOf(snapshotInputs.takenAtMs) },
      ]);
      if (lastStandings?.key === key) return lastStandings.value;
      const value = await runJob({ name: "standings", input: slice, snapshotInputs });
      lastStandings = { key, value };
      return value;
    },
    profile: async ({ agent }) =>
      runJob({ name: "profile", input: agentKeyOf(reader, agent), snapshotInputs: snapshotInputsOf(reader) }),
    async cost(query): Promise<CostReport> {
      const input = { ...query, prices: reader.setup.config.contestants.map(({ key, price }) => ({ key, price })) };
      const rows = await runJob({ name: "cost", input, snapshotInputs: snapshotInputsOf(reader) });
      return { ...rows, ...(await reading(() => projectionOf(reader))) };
    },
    digest: ({ sinceMs }) => reading(() => digestOf(reader, sinceMs)),
    previewVoid: (query) => previewRoundVoid(reader, sources, query),
    previewSweepVoid: (query) => previewSweepVoid(reader, sources, query),
    exportSite: async (request) => exportTo(reader, sources, request),
  };
}

/** Reads a long list over several turns of the event loop, so that it delays no deadline. */
async function readInTurns<Key, Row>(
  store: Store,
  keys: Key[],
  perTurn: number,
  read: (key: Key) => Row[],
): Promise<Row[]> {
  const rows: Row[] = [];
  for (let start = 0; start < keys.length; start += perTurn) {
    if (start > 0) await setImmediate();
    rows.push(...store.read(() => keys.slice(start, start + perTurn).flatMap(read)));
  }
  return rows;
}

export function exportTo(
  reader: HomeReader,
  { runJob, cacheDir }: Pick<ReportSources, "runJob" | "cacheDir">,
  request: Parameters<Reports["exportSite"]>[0],
): Promise<ExportSummary> {
  const { publish } = reader.setup.config;
  const { pages, dir: siteDir } = publish;
  const dir = request.dir ?? siteDir;
  if (!dir)
    throw new Refusal(
      "There is no folder to export to. Give --out DIR, or set [publish].dir. A rehearsal always needs --out.",
    );
  if (siteDir && isRestoredCopy(reader) && isWithin(realPathOf(siteDir), realPathOf(dir))) throw copyRefusal(siteDir);
  const input = { dir, pages: request.pages ?? pages, publisher: publish, cacheDir };
  return runJob({ name: "exportSite", input, snapshotInputs: snapshotInputsOf(reader) });
}
