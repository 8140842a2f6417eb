import { existsSync, type Stats, unwatchFile, watchFile } from "node:fs";
import { Refusal } from "../../../contract/failure.js";
import type { Operations } from "../../../contract/operations.js";
import { dateOf, minuteMs, secondMs } from "../../../contract/units.js";
import type { Home } from "../../base/home.js";
import type { Settings } from "../../config/config.js";
import { HomeWatch } from "../../play/health/home-watch.js";
import { commandDestinations } from "../../play/outbox/command-destinations.js";
import { retryNow } from "../../play/schedule/retry.js";
import type { SchedulerContext } from "../../play/schedule/scheduler.js";
import type { Setup } from "../../play/service-context.js";
import { processJobRunner } from "../../publish/jobs/job-process.js";
import { connectToEmpty, connectToWrite } from "../../store/connect.js";
import { lostStoreSubject, setAsideOrphanedWal, storeLossOf } from "../../store/lost-store.js";
import { openIncident } from "../../store/report-incidents.js";
import type { Sql } from "../../store/sql.js";
import { storeOn } from "../../store/store.js";
import { StoreRescue } from "../../store/store-rescue.js";
import { openAuthority } from "../../verify/timestamps/open-authority.js";
import { examineProcess } from "../doctor/process-view.js";
import { exportTo } from "../operations/reports.js";
import { assembleEngine } from "./assemble-engine.js";
import type { Engine, EngineOptions } from "./engine.js";
import { buildParts } from "./engine-parts.js";
import { takeHomeLock } from "./home-lock.js";
import { runnerFor } from "./home-runner.js";
import { lostStoreIncident } from "./lost-store-reports.js";
import { copyPrograms } from "./program-copies.js";
import { readShippedPrompts } from "./shipped-prompts.js";
import { planStart } from "./start-plan.js";

/** An engine on a real home. */
export interface HomeEngine extends Engine {
  operations: Operations;
  /** Has the engine stop if one more file of its home is deleted or replaced. */
  dependOn(file: string): void;
}

/** Takes the home's lock, and builds the engine from the real parts. */
export async function openEngine(options: EngineOptions): Promise<HomeEngine> {
  const { home } = options;
  // Wrong input is refused before a home gets a new store.
  if (!existsSync(home.storeFile) || storeLossOf(home)) planStart(options, storeOn(connectToEmpty()));

  const unlock = await takeHomeLock(home);
  let sql: Sql | undefined;
  const release = (): void => {
    sql?.close();
    unlock();
  };
  try {
    const storeLoss = storeLossOf(home);
    if (storeLoss) setAsideOrphanedWal(home);
    sql = connectToWrite(home.storeFile, home.backupsDir);
    // `rehearse` does not pause for a lost store: it starts the rehearsal again.
    const engine = await buildEngine(options, sql, options.rehearsal ? null : storeLoss);
    return { ...engine, close: () => engine.close().finally(release) };
  } catch (error) {
    release();
    throw error;
  }
}

async function buildEngine(options: EngineOptions, sql: Sql, storeLoss: string | null): Promise<HomeEngine> {
  const { home, log, rehearsal } = options;
  const store = storeOn(sql);
  // The pause comes before anything that can fail, because the next start will find a store and suspect nothing.
  if (storeLoss) store.facts.set("paused", true);
  const rescue = new StoreRescue(sql, home);
  const plan = planStart(options, store);
  const { clock, settings } = plan;
  const programs = copyPrograms(home);
  const homes = [home, rehearsal?.configHome ?? home];
  const runnerMode = {
    programsDir: home.programsDir,
    pacedBaselines: rehearsal?.watched ?? false,
    unconfinedBaselines: false,
  };
  if (plan.rehearsal && settings.config.contestants.every(({ cli }) => cli === "baseline")) {
    const sandbox = await runnerFor(settings, homes, runnerMode).check(new AbortController().signal);
    runnerMode.unconfinedBaselines = !sandbox.ok;
    if (!sandbox.ok)
      log.warn({ detail: sandbox.detail }, "bubblewrap cannot run here, so the baselines rehearse unconfined");
  }

  const exportForPublishing = async (dir: string): Promise<void> => {
    const { blocked, cardsFailure } = await exportTo(parts, parts, { dir });
    if (blocked.length > 0) log.warn({ dir, blocked }, "pages were not written, since other files have their paths");
    if (cardsFailure) log.warn({ dir, cause: cardsFailure }, "cards were left out, since one could not be drawn");
  };
  const setupOf = (current: Settings): Setup => ({
    config: current.config,
    file: current.file,
    venue: plan.venueFor(current, clock.nowMs),
    runner: runnerFor(current, homes, runnerMode),
    destinations: {
      ...commandDestinations(current, home.dir, exportForPublishing),
      authorities: new Map(current.config.timestamps.map((each) => [each.key, openAuthority(each, current.env)])),
    },
  });
  const rehearsalMode = plan.rehearsal && {
    seed: plan.rehearsal.seed,
    playEndsAtMs: plan.playEndsAtMs,
    watched: rehearsal?.watched ?? true,
    unconfined: runnerMode.unconfinedBaselines,
  };
  const parts: SchedulerContext = buildParts({
    home,
    store,
    clock,
    log,
    shippedPrompts: readShippedPrompts(),
    setup: setupOf(settings),
    readSetup: () => setupOf(plan.readSettings()),
    async runJob(job) {
      const loss = homeWatch.storeLoss();
      if (loss) throw new Refusal(loss);
      return runInProcess(job);
    },
    cacheDir: home.cacheDir,
    pollMs: 5 * minuteMs,
    rehearsal: rehearsalMode,
    place: options.place,
  });
  parts.commit(() => {
    if (!plan.rehearsal) return;
    store.facts.set("rehearsal", plan.rehearsal);
    // An earlier rehearsal's clock ran on while its markets settled. Those days must not be reported as missed sweeps.
    if (store.ruleBooks.inForce()) store.facts.set("sweepsAccountedThrough", dateOf(clock.nowMs()));
  });
  if (storeLoss) openIncident(parts, lostStoreSubject, { ...lostStoreIncident, evidence: storeLoss });

  const runInProcess = processJobRunner(home.storeFile, parts.lifecycle.closed);
  const engine = assembleEngine(parts);
  // The watch starts last, since nothing would end it if the start failed.
  const homeWatch = new HomeWatch(parts, rescue);
  for (const file of [home.lockFile, ...programs]) homeWatch.add(file);
  return {
    ...engine,
    operations: { ...engine.operations, examine: () => examineProcess(options, parts.lifecycle.stopping) },
    async run(): Promise<void> {
      const stopWatching = watchSettings(home, parts);
      await engine.run().finally(stopWatching);
    },
    close: () => engine.close().finally(() => homeWatch.close()),
    dependOn: (file) => homeWatch.add(file),
  };
}

/** Retries whatever failed when `pitboss.toml` or `secrets.env` changes. Returns the function that stops watching. */
function watchSettings({ configFile, secretsFile }: Home, parts: SchedulerContext): () => void {
  const listener = (now: Stats, before: Stats): void => {
    try {
      // `watchFile` calls back once for a file that does not exist, which is no change.
      if (now.ctimeMs !== before.ctimeMs) retryNow(parts);
    } catch (error) {
      parts.faults.note(error);
    }
  };
  for (const file of [configFile, secretsFile])
    watchFile(file, { interval: 2 * secondMs, persistent: false }, listener);
  return () => {
    for (const file of [configFile, secretsFile]) unwatchFile(file, listener);
  };
}
