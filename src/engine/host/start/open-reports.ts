import { existsSync } from "node:fs";
import type { Reports } from "../../../contract/operations.js";
import type { EnginePlace, Status } from "../../../contract/status.js";
import { systemClock } from "../../base/clock.js";
import type { Config, Settings } from "../../config/config.js";
import { loadSettings, missingTablesWords, requireTablesOfPlay } from "../../config/load-settings.js";
import type { ProcessState } from "../../play/schedule/holds.js";
import type { JobRunner } from "../../publish/jobs/jobs.js";
import type { HomeReader } from "../../store/home-reader.js";
import { storeLossOf } from "../../store/lost-store.js";
import { peekAtStore } from "../../store/peek.js";
import { playedRosterOf } from "../../store/played-roster.js";
import type { MarketReports } from "../operations/report-sources.js";
import { reportsOn } from "../operations/reports.js";
import { serviceOf } from "../process/service.js";
import type { HomeOptions } from "./engine.js";
import { lostStoreReports } from "./lost-store-reports.js";
import { asRehearsal, settingsToRehearse } from "./rehearsal-settings.js";
import { readShippedPrompts } from "./shipped-prompts.js";
import { skippingClock } from "./skipping-clock.js";

const noEngine: Omit<ProcessState, "place"> = {
  engine: "stopped",
  unconfined: false,
  finished: false,
  unrecordedIncident: null,
  playEndsAtMs: Infinity,
  faultEndsAtMs: null,
  selfCheck: null,
  emptyPoll: () => null,
};

export interface ReportOptions extends HomeOptions {
  /** Each job gets a process of its own, as in an engine, so that this one stays free. Closing kills them. */
  runsJobsInChild?: boolean;
}

/** Reports on a home where no engine runs. It writes nothing but a migration. Heavy parts load only when asked for. */
export function openReports({ home, env, runsJobsInChild }: ReportOptions): { reports: Reports; close(): void } {
  const hasStore = existsSync(home.storeFile);
  // With no store, the configuration is read at once, so that a wrong --home fails with advice to run `init`.
  let settings: Settings | undefined = hasStore ? undefined : loadSettings(home, env);
  const storeLoss = storeLossOf(home);
  const store = peekAtStore(home);
  const rehearsal = store.facts.get("rehearsal");
  // Otherwise it is read on demand, so that reports which need only the store work with a wrong configuration.
  const readSettings = (): Settings => {
    settings ??= rehearsal
      ? asRehearsal(settingsToRehearse(home, env), rehearsal, { home, spendQuota: false, isBorrowed: false })
      : loadSettings(home, env, playedRosterOf(store));
    return settings;
  };
  const reader: HomeReader = {
    home,
    store,
    clock: rehearsal ? skippingClock(store.facts.get("rehearsalClockMs") ?? rehearsal.firstDayMs) : systemClock,
    shippedPrompts: readShippedPrompts(),
    setup: {
      get config(): Config {
        return readSettings().config;
      },
    },
  };
  const closed = new AbortController();
  let runInChild: JobRunner | undefined;
  const runJob: JobRunner = async (job) => {
    if (!runsJobsInChild || !hasStore) return (await import("../../publish/jobs/jobs.js")).runJob(store, job);
    const { processJobRunner } = await import("../../publish/jobs/job-process.js");
    runInChild ??= processJobRunner(home.storeFile, closed.signal);
    return runInChild(job);
  };
  let place: EnginePlace | undefined;
  const processState = (): ProcessState => {
    place ??= { runsIn: null, service: serviceOf(home) };
    return { ...noEngine, place };
  };
  let loaded: MarketReports | undefined;
  const markets = async (): Promise<MarketReports> => {
    const { marketReportsWithoutEngine } = await import("./scan-once.js");
    const settingsOfPlay = (): Settings => (rehearsal ? readSettings() : requireTablesOfPlay(readSettings()));
    loaded ??= marketReportsWithoutEngine(reader, settingsOfPlay, processState);
    return loaded;
  };
  const reports = reportsOn(reader, {
    runJob,
    cacheDir: home.cacheDir,
    processState,
    marketReports: {
      markets: async () => (await markets()).markets(),
      market: async (query) => (await markets()).market(query),
      previewSweep: async () => (await markets()).previewSweep(),
    },
    pollForResults: async () => false,
  });
  const status = async (): Promise<Status> => {
    const [shown, detail] = [await reports.status(), rehearsal ? "" : missingTablesWords(readSettings())];
    if (detail) shown.warnings.push({ key: "tables", severity: "critical", title: "No engine can start", detail });
    return shown;
  };
  return {
    reports: storeLoss ? lostStoreReports(reports, storeLoss) : { ...reports, status },
    close(): void {
      closed.abort();
      store.close();
    },
  };
}
