import { existsSync, mkdirSync, type Stats, unwatchFile, watchFile } from "node:fs";
import { dateOf, minuteMs, secondMs } from "../../contract/units.js";
import type { Settings } from "../config/config.js";
import type { EngineContext } from "../core/context.js";
import type { Home } from "../core/home.js";
import { reportIncident } from "../core/incidents.js";
import type { Setup } from "../core/service-context.js";
import { processJobRunner } from "../jobs/job-process.js";
import { setPaused } from "../operations/record-actions.js";
import { exportTo } from "../operations/reports.js";
import { commandDestinations } from "../outbox/command-destinations.js";
import { connectToEmpty, connectToWrite } from "../store/connect.js";
import { lockHome } from "../store/lock.js";
import { type Store, storeOn } from "../store/store.js";
import { assembleEngine } from "./assemble-engine.js";
import type { Engine, EngineOptions } from "./engine.js";
import { buildParts, type EngineParts } from "./engine-parts.js";
import { copyPrograms, runnerFor } from "./home-runner.js";
import { readShippedPrompts } from "./shipped-prompts.js";
import { planStart, type StartPlan } from "./start-plan.js";

/** Takes the home's lock, and builds the engine from the real parts. */
export async function openEngine(options: EngineOptions): Promise<Engine> {
  const { home } = options;
  // Wrong input is refused before a new home gets its first file.
  const isNew = !existsSync(home.storeFile);
  if (isNew) planStart(options, storeOn(connectToEmpty()));
  mkdirSync(home.dir, { recursive: true, mode: 0o700 });

  const unlock = lockHome(home);
  let store: Store | undefined;
  const release = (): void => {
    store?.close();
    unlock();
  };
  try {
    store = storeOn(connectToWrite(home.storeFile, home.backupsDir));
    const engine = await buildEngine(options, store, planStart(options, store), isNew);
    return { ...engine, close: () => engine.close().finally(release) };
  } catch (error) {
    release();
    throw error;
  }
}

async function buildEngine(options: EngineOptions, store: Store, plan: StartPlan, isNew: boolean): Promise<Engine> {
  const { home, log, rehearsal } = options;
  const { clock, settings } = plan;
  // Programs are copied only after a store has been made.
  const hasLostItsStore = isNew && !plan.rehearsal && existsSync(home.programsDir);
  copyPrograms(home);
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

  const runJob = processJobRunner(home.storeFile);
  const setupOf = (current: Settings): Setup => ({
    config: current.config,
    file: current.file,
    venue: plan.venueFor(current),
    runner: runnerFor(current, homes, runnerMode),
    destinations: commandDestinations(current, home.dir, (dir) => exportTo(parts, runJob, dir)),
  });
  const rehearsalMode = plan.rehearsal && {
    seed: plan.rehearsal.seed,
    playEndsAtMs: plan.playEndsAtMs,
    watched: rehearsal?.watched ?? true,
  };
  const parts: EngineParts = buildParts({
    store,
    clock,
    log,
    shippedPrompts: readShippedPrompts(),
    setup: setupOf(settings),
    readSetup: () => setupOf(plan.readSettings()),
    pollMs: 5 * minuteMs,
    rehearsal: rehearsalMode,
  });
  parts.commit(() => {
    if (!plan.rehearsal) return;
    store.facts.set("rehearsal", plan.rehearsal);
    // The days that a rehearsal spent settling were not missed.
    if (store.ruleBooks.inForce()) store.facts.set("sweepsAccountedThrough", dateOf(clock.nowMs()));
  });
  if (hasLostItsStore) pauseForLostStore(parts);
  return assembleEngine(parts, {
    runJob,
    rehearsal: rehearsalMode,
    unconfined: runnerMode.unconfinedBaselines,
    watchSettings: (onChange) => watchSettings(home, onChange),
  });
}

function pauseForLostStore(context: EngineContext): void {
  setPaused(context, true);
  reportIncident(context, "store", {
    cause: "engine",
    title: "The home had lost its store, so play is paused",
    what: "The engine had run here before, but found no record.",
    fix: "Restore a backup into a new home, or begin a new record with `pitboss resume`.",
  });
}

function watchSettings({ configFile, secretsFile }: Home, onChange: () => void): () => void {
  // A file that is absent from the start is reported once, unchanged.
  const listener = (now: Stats, before: Stats): unknown => now.ctimeMs !== before.ctimeMs && onChange();
  for (const file of [configFile, secretsFile])
    watchFile(file, { interval: 2 * secondMs, persistent: false }, listener);
  return () => {
    for (const file of [configFile, secretsFile]) unwatchFile(file, listener);
  };
}
