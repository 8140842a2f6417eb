// What a process finds without calling a model. `doctor` compares its own view with a running engine's.

import type { Check } from "../../../contract/agent.js";
import { failedCheck, passedCheck } from "../../../contract/agent.js";
import type { Contestant } from "../../../contract/contestant.js";
import { isVendorCli } from "../../../contract/contestant.js";
import type { DoctorCheck } from "../../../contract/doctor.js";
import { failureOf, Refusal } from "../../../contract/failure.js";
import { secondMs } from "../../../contract/units.js";
import { credentialPlaceOf } from "../../../sandbox/diagnosis/credential-place.js";
import { findVendorCli } from "../../../sandbox/vendors/shared/install/find-cli.js";
import { findCredential, signInAdvice } from "../../../sandbox/vendors/shared/logins/find-credential.js";
import type { Environment } from "../../base/environment.js";
import { realPathOf } from "../../base/paths.js";
import type { Config, Settings } from "../../config/config.js";
import { runChecks } from "../../play/health/run-checks.js";
import { venueFor } from "../../venues/open-venue.js";
import type { HomeOptions } from "../start/engine.js";
import { standaloneRunner } from "../start/home-runner.js";
import { settingsToExamine } from "./doctor-settings.js";
import { checkProcess } from "./process-checks.js";

/** A running engine carries this out for `doctor`. */
export async function examineProcess(options: HomeOptions, signal: AbortSignal): Promise<DoctorCheck[]> {
  const settings = settingsToExamine(options);
  const { config } = settings;
  const parts = { config, venue: venueFor(settings, Date.now), runner: standaloneRunner(settings, options.home) };
  const isFree = (key: string): boolean =>
    config.contestants.some((each) => each.key === key && !isVendorCli(each.cli));
  const results = await runChecks(parts, longestRunMs(config), signal, isFree);
  const checks = [...results.map(({ check }) => check), ...(await checkProcess(settings, options.home))];
  if (signal.aborted) throw new Refusal("It is stopping.");
  return viewOf(checks, settings);
}

export function longestRunMs({ rules }: Config): number {
  return Math.max(rules.bet_seconds, rules.sweep_seconds) * secondMs;
}

/** The checks, with what each vendor's CLI would start from in place of its turn. */
export function viewOf(checks: DoctorCheck[], settings: Settings): DoctorCheck[] {
  const vendors = settings.config.contestants.flatMap((contestant) => vendorView(contestant, settings.env) ?? []);
  const others = checks.filter((check) => !vendors.some(({ name }) => name === check.name));
  return [...others, ...vendors].map((check) => withCredential(check, settings));
}

export function withCredential(check: DoctorCheck, { config, env }: Settings): DoctorCheck {
  const contestant = config.contestants.find(({ key, cli }) => key === check.name && cli !== "baseline");
  return contestant ? { ...check, credential: credentialPlaceOf(contestant, config.sandbox.hideKeys, env) } : check;
}

function vendorView({ key, cli, executable, env: names }: Contestant, env: Environment): Check | null {
  if (!isVendorCli(cli)) return null;
  const path = findVendorCli(cli, executable, env);
  const credential = findCredential(cli, names, env);
  const unset = names.flatMap((name) => (env[name] ? [] : ` Its variable ${name} is not set.`)).join("");
  if (!path) return failedCheck(key, failureOf(`${cli} is not found.`, "sandbox"), "Give its path as `executable`.");
  if (!credential) return failedCheck(key, failureOf(`It has no login.${unset}`, "login"), signInAdvice(cli));
  const signsIn = credential.kind === "key" ? credential.variable : credential.file;
  return passedCheck(key, `It runs ${realPathOf(path)}, and signs in with ${signsIn}.${unset}`);
}
