import { isVendorCli } from "../../../contract/contestant.js";
import { findVendorCli } from "../../../sandbox/vendors/shared/install/find-cli.js";
import { findCredential, signInAdvice } from "../../../sandbox/vendors/shared/logins/find-credential.js";
import type { Home } from "../../base/home.js";
import type { Settings } from "../../config/config.js";
import { standaloneRunner } from "../start/home-runner.js";
import { chooseModel, type ModelChoice } from "./best-models.js";

export interface Finding extends ModelChoice {
  key: string;
  cli: string;
  /** Where its CLI is, or null if it was not found. */
  path: string | null;
  /** What it would sign in with, or null. */
  credential: string | null;
  signInAdvice: string;
}

/** What each vendor contestant has on this machine, and its best model. A CLI is run only to list its models. */
export function surveyContestants(settings: Settings, home: Home): Promise<Finding[]> {
  const { config, env } = settings;
  const runner = standaloneRunner(settings, home);
  const findings = config.contestants.flatMap((contestant) => {
    const { key, cli, executable, env: allowed } = contestant;
    if (!isVendorCli(cli)) return [];
    const found = findCredential(cli, allowed, env);
    const credential = found && (found.kind === "key" ? found.variable : found.file);
    const onMachine = {
      key,
      cli,
      path: findVendorCli(cli, executable, env),
      credential,
      signInAdvice: signInAdvice(cli),
    };
    const choice = chooseModel(contestant, runner.agent(contestant), new AbortController().signal);
    return choice.then((chosen) => ({ ...onMachine, ...chosen }));
  });
  return Promise.all(findings);
}
