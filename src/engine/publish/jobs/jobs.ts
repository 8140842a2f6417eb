import type { ExportSummary } from "../../../contract/answers.js";
import type { AgentProfile } from "../../../contract/profile.js";
import type { Sweep } from "../../../contract/records.js";
import type { SearchAnswer } from "../../../contract/search.js";
import type { SourcesReport } from "../../../contract/sources.js";
import type { ForecastChange, Slice, StandingChange, Standings } from "../../../contract/standings.js";
import { publicRoundOf } from "../../../record/facts/round.js";
import { publicSweepsOf } from "../../../record/facts/sweep.js";
import { withVoidToggled } from "../../../record/rules/profit-change.js";
import { agentProfileOf } from "../../../record/stats/agent-profile.js";
import { standingsOf } from "../../../record/stats/standings.js";
import { roundVoidEffect, sweepVoidEffect } from "../../../record/stats/void-effects.js";
import type { SiteSize } from "../../store/sizes.js";
import type { Store } from "../../store/store.js";
import { publicRecordOf } from "../disclose.js";
import type { ExportRequest } from "../export/export-site.js";
import { exportSite } from "../export/export-site.js";
import { refuseOriginalsExport } from "../restore/restored-copy.js";
import { type SearchRequest, searchRecord } from "../search/search.js";
import { type SourcesRequest, sourcesReportOf } from "../search/sources-report.js";
import type { Snapshot } from "../snapshot.js";
import { costOf } from "./cost-rows.js";
import { measureSite } from "./measure-site.js";
import { readSnapshot, type SnapshotInputs } from "./read-snapshot.js";

/** A transaction sees the store as it was at its first read, so a job chooses when that is. */
type ReadSnapshot = () => Snapshot;

/** The computations whose time grows with the length of the record. */
const jobs = {
  standings: (read: ReadSnapshot, slice: Slice): Standings => standingsOf(publicRecordOf(read()), slice),
  roundVoidEffect: (read: ReadSnapshot, roundId: number, store: Store): StandingChange[] =>
    roundVoidEffect(publicRecordOf(read()), publicRoundOf(withVoidToggled(store.rounds.get(roundId)), null)),
  sweepVoidEffect: (read: ReadSnapshot, changed: Sweep): ForecastChange[] =>
    publicSweepsOf([changed]).flatMap((sweep) => sweepVoidEffect(publicRecordOf(read()), sweep)),
  profile: (read: ReadSnapshot, agent: string, store: Store): AgentProfile =>
    agentProfileOf(
      publicRecordOf(read()),
      agent,
      (date) => store.runs.inSweep(date).find((run) => run.agent === agent)?.runId ?? 0,
    ),
  cost: costOf,
  measureSite: (_read: ReadSnapshot, { dir, site }: { dir: string; site: string | null }): SiteSize | null =>
    measureSite(dir, site),
  search: (_read: ReadSnapshot, request: SearchRequest, store: Store): SearchAnswer => searchRecord(store, request),
  sources: (_read: ReadSnapshot, request: SourcesRequest, store: Store): SourcesReport =>
    sourcesReportOf(store, request),
  exportSite: (read: ReadSnapshot, request: ExportRequest, store: Store): ExportSummary =>
    exportSite(() => {
      refuseOriginalsExport(store, request.dir);
      return read();
    }, request),
};

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[1];
export type JobResult<Name extends JobName> = ReturnType<(typeof jobs)[Name]>;

export interface Job<Name extends JobName = JobName> {
  name: Name;
  input: JobInput<Name>;
  snapshotInputs: SnapshotInputs;
}

/** Runs a job. An engine does so in a child process, so that the job cannot delay a deadline. */
export type JobRunner = <Name extends JobName>(job: Job<Name>) => Promise<JobResult<Name>>;

export function runJob<Name extends JobName>(
  store: Store,
  { name, input, snapshotInputs }: Job<Name>,
): JobResult<Name> {
  const job = jobs[name] as (read: ReadSnapshot, input: JobInput<Name>, store: Store) => JobResult<Name>;
  const work = (): JobResult<Name> => job(() => readSnapshot(store, snapshotInputs), input, store);
  // These two read ended runs, which need no snapshot, and a long one would keep the write-ahead log from its checkpoint.
  return name === "search" || name === "sources" ? work() : store.read(work);
}
