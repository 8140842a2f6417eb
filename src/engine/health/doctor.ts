import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Check, failedCheck, passedCheck } from "../../contract/agent.js";
import { isVendorCli } from "../../contract/contestant.js";
import { failureOf } from "../../contract/failure.js";
import { secondMs } from "../../contract/units.js";
import { checkFileLimit } from "../../sandbox/check-file-limit.js";
import { findOnPath, isProgram } from "../../sandbox/find-program.js";
import { findVendorCli } from "../../sandbox/vendors/shared/install/find-cli.js";
import { findCredential, signInAdvice } from "../../sandbox/vendors/shared/logins/find-credential.js";
import type { Settings } from "../config/config.js";
import { loadSettings } from "../config/load-settings.js";
import { packagePath } from "../core/installation.js";
import { commandDestinations } from "../outbox/command-destinations.js";
import type { HomeOptions } from "../start/engine.js";
import { runnerFor } from "../start/home-runner.js";
import { checkStore } from "../store/backup.js";
import { openVenue } from "../venues/open-venue.js";
import { runChecks } from "./run-checks.js";

const never = new AbortController().signal;

/** The engine's self-check, and a reading of the whole store. It takes no lock, so it can run beside an engine. */
export async function examine({ home, env }: HomeOptions): Promise<Check[]> {
  const settings = loadSettings(home, env);
  const { config } = settings;
  const venue = openVenue({
    config: config.venue,
    contestants: config.contestants,
    env: settings.env,
    nowMs: Date.now,
  });
  const runnerMode = { programsDir: packagePath("dist"), pacedBaselines: false, unconfinedBaselines: false };
  const runner = runnerFor(settings, [home], runnerMode);
  const allowanceMs = Math.max(config.rules.bet_seconds, config.rules.sweep_seconds) * secondMs;
  const checks = (await runChecks({ config, venue, runner }, allowanceMs, never)).map(({ check }) => check);

  const untried = {
    cause: "sandbox",
    detail: "It was not tried, because the sandbox failed.",
    resetsAtMs: null,
  } as const;
  const missing = config.contestants.filter(({ key }) => !checks.some(({ name }) => name === key));
  checks.push(...missing.map(({ key }) => failedCheck(key, untried, "Put the sandbox right first.")));
  checks.push(checkFileLimit(config.contestants.length, config.rules.rounds_at_once));
  if (config.publish.dir) checks.push(await checkPublishing(settings, config.publish.dir));
  if (existsSync(home.storeFile)) {
    checks.push(await trying("store", "Every page reads.", "See the runbook.", () => checkStore(home.storeFile)));
  }
  return checks;
}

/** The command is not run, because that would publish. */
function checkPublishing({ config, env }: Settings, dir: string): Promise<Check> {
  const [program] = config.publish.command ?? [];
  const remedy = "Correct [publish].command, or make it executable. A relative path starts in [publish].dir.";
  return trying("publish", program ? `${program} is there. It was not run.` : `It exports to ${dir}.`, remedy, () => {
    if (!program || (program.includes("/") ? isProgram(resolve(dir, program)) : findOnPath(program, env.PATH))) return;
    throw new Error(`${program} is not a program that can be run.`);
  });
}

export function testAlert({ home, env }: HomeOptions): Promise<Check> {
  const { alert } = commandDestinations(loadSettings(home, env), home.dir, async () => {});
  const remedy = "Set [alerts].command to a program that reads one JSON object on stdin and exits 0.";
  return trying("alerts", "The command took a test alert.", remedy, async () => {
    if (!alert) throw new Error("No alert command is configured.");
    const text = {
      title: "Test alert",
      what: "The operator is testing alerts.",
      fix: "Nothing is wrong.",
      evidence: null,
    };
    const times = { openedAtMs: Date.now(), closedAtMs: Date.now() };
    await alert({ event: "test", id: null, cause: "operator", roundId: null, ...text, ...times }, never);
  });
}

export interface Finding {
  key: string;
  cli: string;
  /** Where its CLI is, or null if it was not found. */
  path: string | null;
  /** What it would sign in with, or null. */
  credential: string | null;
  signInAdvice: string;
}

/** What each vendor contestant has on this machine. Nothing is run, and no login is opened. */
export function surveyContestants({ config, env }: Settings): Finding[] {
  return config.contestants.flatMap(({ key, cli, executable, env: allowed }) => {
    if (!isVendorCli(cli)) return [];
    const found = findCredential(cli, allowed, env);
    const credential = found && (found.kind === "key" ? found.variable : found.file);
    return [{ key, cli, path: findVendorCli(cli, executable, env), credential, signInAdvice: signInAdvice(cli) }];
  });
}

async function trying(name: string, success: string, remedy: string, work: () => unknown): Promise<Check> {
  try {
    await work();
    return passedCheck(name, success);
  } catch (error) {
    return failedCheck(name, failureOf(error, "engine"), remedy);
  }
}
