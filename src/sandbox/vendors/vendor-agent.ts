import type { Agent, GatedRun, Launch } from "../../contract/agent.js";
import type { VendorCli } from "../../contract/contestant.js";
import { failureOf, InfrastructureError } from "../../contract/failure.js";
import type { Environment } from "../agent-runner.js";
import { requireFreeFiles } from "../open-files.js";
import { atOwnPaths } from "../paths.js";
import { secretsAmong } from "../redaction/roster-secrets.js";
import type { Sandbox } from "../sandbox.js";
import { vendors } from "./registry.js";
import { type Install, resolveInstall } from "./shared/install/resolve-install.js";
import { supportedVersionOf } from "./shared/install/version.js";
import { type BorrowedLogin, borrowLogin } from "./shared/logins/borrow-login.js";
import { findCredential } from "./shared/logins/find-credential.js";
import { jsonReader } from "./shared/streams/json-reader.js";
import { isSameModel } from "./shared/streams/same-model.js";
import { trialTurn } from "./shared/trial-turn.js";
import type { VendorContestant } from "./vendor.js";

/**
 * Used in place of a login for a CLI with an API key. A CLI with no credential is run too, so that it reports what it
 * lacks.
 */
const noLogin: BorrowedLogin = { copy: { env: {}, files: [], secrets: [] }, release: () => {} };

/** A contestant that plays through its vendor's own CLI. */
export function vendorAgent(contestant: VendorContestant, sandbox: Sandbox, env: Environment): Agent {
  const launch = (details: Launch): Promise<GatedRun> =>
    launchCli(contestant, sandbox, env, details).catch((error) => {
      const { cause, detail, resetsAtMs } = failureOf(error, "sandbox");
      throw new InfrastructureError(cause, detail, resetsAtMs);
    });
  return { launch, check: (allowanceMs, signal) => trialTurn({ contestant, env, launch, allowanceMs, signal }) };
}

async function launchCli(
  contestant: VendorContestant,
  sandbox: Sandbox,
  env: Environment,
  launch: Launch,
): Promise<GatedRun> {
  const { cli, model, reasoning } = contestant;
  const vendor = vendors[cli];
  // Open files are checked first, so that a shortage is not mistaken for a missing CLI or an unreadable login.
  requireFreeFiles();
  const install = await resolveInstall(cli, contestant.executable, env);
  const mounts = [install.mount, ...atOwnPaths(contestant.mounts)];
  const cliVersion = await supportedVersionOf(cli, install, mounts, sandbox, launch.signal);
  const variables = allowedInSandbox(cli, sandbox.variablesOf(contestant));
  const { args, ...invocation } = vendor.invoke({ model, reasoning, prompt: launch.prompt, variables });
  const isRequestedModel = (reported: string): boolean => isSameModel(model, reported, vendor.modelSpelling);
  const { copy, release } = await loginFor(contestant, install, env, launch);
  try {
    const run = await sandbox.launch(
      {
        ...invocation,
        argv: [install.path, ...args],
        mounts,
        env: { ...invocation.env, ...variables, ...copy.env },
        files: [...(invocation.files ?? []), ...copy.files],
        secrets: [...secretsAmong(variables), ...copy.secrets],
        privateOutput: true,
        reader: jsonReader(vendor.parser, { isRequestedModel, cliVersion, nowMs: monotonicClock() }),
      },
      launch,
    );
    return { start: run.start, ending: run.ending.finally(release) };
  } catch (error) {
    release();
    throw error;
  }
}

/** The time of day, advanced by the monotonic clock. Blame depends on durations, which a clock jump must not change. */
function monotonicClock(): () => number {
  const originMs = Date.now() - performance.now();
  return () => Math.round(originMs + performance.now());
}

/** Drops refresh tokens, the variable that moves the login's folder, and empty values, even if `env` names them. */
function allowedInSandbox(cli: VendorCli, variables: Record<string, string>): Record<string, string> {
  const dirVariable = vendors[cli].login?.dirVariable;
  return Object.fromEntries(
    Object.entries(variables).filter(([name, value]) => value && name !== dirVariable && !/REFRESH_TOKEN$/.test(name)),
  );
}

async function loginFor(
  { cli, env: allowedVariables }: VendorContestant,
  install: Install,
  env: Environment,
  { allowanceMs, signal }: Launch,
): Promise<BorrowedLogin> {
  const credential = findCredential(cli, allowedVariables, env);
  const format = vendors[cli].login?.format;
  if (credential?.kind !== "login" || !format) return noLogin;
  // A CLI that sees an API key would not renew its login.
  const noKeys = Object.fromEntries(vendors[cli].keyVariables.map((name) => [name, undefined]));
  const { file } = credential;
  try {
    return await borrowLogin({
      file,
      format,
      program: install.hostPath,
      env: { ...env, ...noKeys },
      allowanceMs,
      signal,
    });
  } catch (error) {
    // `Sandbox.launch` sees the aborted signal, and ends the run as stopped.
    if (signal.aborted) return noLogin;
    throw error;
  }
}
