import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Check, failedCheck, passedCheck } from "../../../contract/agent.js";
import { failureOf } from "../../../contract/failure.js";
import { secondMs } from "../../../contract/units.js";
import { checkFileLimit } from "../../../sandbox/check-file-limit.js";
import type { CredentialPlace } from "../../../sandbox/diagnosis/credential-place.js";
import { credentialPlaceOf } from "../../../sandbox/diagnosis/credential-place.js";
import { findOnPath, isProgram } from "../../../sandbox/find-program.js";
import { unlistedWords } from "../../../text/runs.js";
import type { Environment } from "../../base/environment.js";
import { Folder } from "../../base/folder.js";
import type { Home } from "../../base/home.js";
import type { AuthorityConfig, Settings } from "../../config/config.js";
import { loadSettings, requireTablesOfPlay } from "../../config/load-settings.js";
import { deadAgentSubject } from "../../play/health/dead-agents.js";
import { runChecks, spendingOfChecks } from "../../play/health/run-checks.js";
import { noticeAlert } from "../../play/outbox/alerts.js";
import { commandDestinations } from "../../play/outbox/command-destinations.js";
import { refuseAnotherVenue } from "../../play/setup/adopt-config.js";
import { publishedHeadOf } from "../../publish/export/refuse-fork.js";
import { checkStore } from "../../store/check-store.js";
import { formatOf, lastFormatWithoutLedger } from "../../store/connect.js";
import { HomeBusy } from "../../store/lock.js";
import { refuseLostStore, storeLossOf } from "../../store/lost-store.js";
import { withPeekAtStore } from "../../store/peek.js";
import { peekAtPlayedRoster } from "../../store/played-roster.js";
import { venueFor } from "../../venues/open-venue.js";
import { openAuthority } from "../../verify/timestamps/open-authority.js";
import { recordSpending } from "../record-spending.js";
import type { HomeOptions } from "../start/engine.js";
import { standaloneRunner } from "../start/home-runner.js";
import { modelAdvice } from "./best-models.js";
import { probeFolder } from "./probe-folder.js";

const never = new AbortController().signal;

const sharedNetwork =
  "Agents share this host's network, so they can reach its loopback, the LAN, a cloud's metadata service and each other. To close that, remove network = \"shared\" from [sandbox], and install the package passt.";

export interface DoctorCheck extends Check {
  /** Something worth changing, which is no failure. */
  advice?: string | null;
  /** Only in a contestant's check. */
  credential?: CredentialPlace;
}

/** The engine's self-check, and checks of publishing, stamps, alerts and the whole store. It can run beside an engine. */
export async function examine({ home, env }: HomeOptions): Promise<DoctorCheck[]> {
  const settings = loadSettings(
    home,
    env,
    ifReadable([], () => peekAtPlayedRoster(home)),
  );
  const { config } = requireTablesOfPlay(settings);
  const venue = venueFor(settings, Date.now);
  const runner = standaloneRunner(settings, home);
  const allowanceMs = Math.max(config.rules.bet_seconds, config.rules.sweep_seconds) * secondMs;
  const results = await runChecks({ config, venue, runner }, allowanceMs, never);
  await recordSpending(home, spendingOfChecks(results, config));
  const checks = await Promise.all(
    results.map(async ({ check, unlistedRequests }): Promise<DoctorCheck> => {
      const contestant = config.contestants.find(({ key }) => key === check.name);
      if (check.name === "sandbox" && config.sandbox.network !== "private") return { ...check, advice: sharedNetwork };
      if (!contestant) return check;
      const agent = runner.agent(contestant);
      const finding =
        (await agent.diagnose?.(never)) ?? (check.ok ? deadAgentCheck(home, contestant.key) : null) ?? check;
      // A CLI that cannot start has nothing to add.
      const betterModel = finding.cause === "sandbox" ? null : await modelAdvice(contestant, agent, never);
      return {
        ...finding,
        advice: [unlistedRequests && unlistedWords(unlistedRequests), betterModel].filter(Boolean).join(" ") || null,
      };
    }),
  );

  const untried = {
    cause: "sandbox",
    detail: "It was not tried, because the sandbox failed.",
    resetsAtMs: null,
  } as const;
  const missing = config.contestants.filter(({ key }) => !checks.some(({ name }) => name === key));
  checks.push(...missing.map(({ key }) => failedCheck(key, untried, "Put the sandbox right first.")));
  checks.push(checkFileLimit(config.contestants, config.rules.rounds_at_once, config.sandbox));
  if (config.publish.dir) checks.push(await checkPublishing(settings, config.publish.dir, home));
  checks.push(...(await Promise.all(config.timestamps.map((authority) => checkAuthority(authority, settings)))));
  if (config.alerts.command) checks.push(await checkAlertProgram(settings, config.alerts.command));
  if (config.alerts.heartbeat) checks.push(await checkHeartbeatProgram(settings, config.alerts.heartbeat));
  if (existsSync(home.storeFile) || storeLossOf(home)) checks.push(await checkHomeStore(home, settings));
  return checks.map((check) => {
    const contestant = config.contestants.find(({ key, cli }) => key === check.name && cli !== "baseline");
    const credential = contestant && credentialPlaceOf(contestant, config.sandbox.hideKeys, settings.env);
    return { ...check, advice: check.advice ?? null, credential };
  });
}

/** The check of the store says what is wrong with one that cannot be read. */
function ifReadable<Value>(otherwise: Value, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof HomeBusy) throw error;
    return otherwise;
  }
}

function deadAgentCheck(home: Home, key: string): Check | null {
  const incident = ifReadable(undefined, () =>
    withPeekAtStore(home, ({ incidents }) => incidents.openAbout(deadAgentSubject(key))),
  );
  if (!incident) return null;
  const remedy = `Mend it with \`pitboss try ${key}\`, or remove its table. This clears at its next recorded bet or forecast.`;
  return failedCheck(key, failureOf(`${incident.title}: ${incident.evidence}`, "model"), remedy);
}

function checkHomeStore(home: Home, settings: Settings): Promise<Check> {
  const success = "Every page, seal and transcript reads, and the home can be written to.";
  return trying("store", success, "See the runbook.", () => {
    refuseLostStore(home);
    probeFolder(home.dir);
    checkStore(home.storeFile);
    // An engine does not start on a configuration that contradicts the record.
    withPeekAtStore(home, (store) => {
      if (!store.facts.get("rehearsal") && store.ruleBooks.inForce()) refuseAnotherVenue(store, settings.config);
    });
  });
}

/** The command is not run, because that would publish. */
async function checkPublishing({ config, env }: Settings, dir: string, home: Home): Promise<Check> {
  const folderRemedy = "Make [publish].dir writable by this user, free some space there, or choose another folder.";
  const folderCheck = await trying("publish", `It can export to ${dir}.`, folderRemedy, () => {
    const subfolders = ["data", "transcripts"].map((name) => join(dir, name)).filter((path) => existsSync(path));
    for (const folder of [dir, ...subfolders]) probeFolder(folder);
  });
  const forkRemedy =
    "If this home is a restored backup, restore it again with --catch-up. Otherwise choose another [publish].dir.";
  const forkCheck = await trying("publish", "", forkRemedy, () => requireOwnLedger(dir, home));
  if (folderCheck.ok && !forkCheck.ok) return forkCheck;
  const [program] = config.publish.command ?? [];
  const remedy = "Correct [publish].command, or make it executable. A relative path starts in [publish].dir.";
  if (!folderCheck.ok || !program) return folderCheck;
  const success = `${folderCheck.detail} ${program} is there, and was not run.`;
  return trying("publish", success, remedy, () => requireProgram(program, dir, env));
}

/** The quick part of an export's own check for a fork. A store of format 1 has no ledger to compare. */
function requireOwnLedger(dir: string, home: Home): void {
  const head = publishedHeadOf(new Folder(dir));
  if (!head || (existsSync(home.storeFile) && formatOf(home.storeFile) === lastFormatWithoutLedger)) return;
  if (withPeekAtStore(home, (store) => store.ledger.sha256At(head.seq)) === head.sha256) return;
  throw new Error(`${dir} holds a record that this home's does not extend, so every export there would be refused.`);
}

function checkAuthority(authority: AuthorityConfig, { env }: Settings): Promise<Check> {
  const name = `timestamps.${authority.key}`;
  const remedy = `Check the url and root of [${name}] and the network, or remove that table. Play does not wait for stamps.`;
  const success = `${authority.url} stamped a test hash, under its root.`;
  return trying(name, success, remedy, () => openAuthority(authority, env)(randomUUID(), never));
}

function checkAlertProgram({ env }: Settings, [program = ""]: string[]): Promise<Check> {
  const success = `${program} is there. \`pitboss doctor --test-alert\` runs it.`;
  const remedy = "Correct [alerts].command, or make it executable.";
  // The configuration has made its path absolute already.
  return trying("alerts", success, remedy, () => requireProgram(program, "/", env));
}

/** It is not run, because that would tell the monitor that an engine is well. */
function checkHeartbeatProgram({ env }: Settings, [program = ""]: string[]): Promise<Check> {
  const remedy = "Correct [alerts].heartbeat, or make it executable.";
  return trying("heartbeat", `${program} is there, and was not run.`, remedy, () => requireProgram(program, "/", env));
}

function requireProgram(program: string, workDir: string, env: Environment): void {
  if (program.includes("/") ? isProgram(resolve(workDir, program)) : findOnPath(program, env.PATH)) return;
  throw new Error(`${program} is not a program that can be run.`);
}

export function testAlert({ home, env }: HomeOptions): Promise<Check> {
  const { alert } = commandDestinations(loadSettings(home, env), home.dir, async () => {});
  const remedy = "Set [alerts].command to a program that reads one JSON object on stdin and exits 0.";
  return trying("alerts", "The command took a test alert.", remedy, async () => {
    if (!alert) throw new Error("No alert command is configured.");
    const notice = { severity: "info", title: "Test alert", detail: "The operator is testing alerts." } as const;
    await alert({ ...noticeAlert("test", notice, Date.now()), fix: "Nothing is wrong." }, never);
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
