import type { Agent, GatedRun, Launch } from "../../contract/agent.js";
import type { Contestant, VendorCli } from "../../contract/contestant.js";
import { failureOf, InfrastructureError } from "../../contract/failure.js";
import type { Environment } from "../agent-runner.js";
import { atOwnPaths } from "../paths.js";
import { secretsAmong } from "../redaction/roster-secrets.js";
import type { Sandbox } from "../sandbox.js";
import { vendors } from "./registry.js";
import { type Install, resolveInstall } from "./shared/install/resolve-install.js";
import { supportedVersionOf } from "./shared/install/version.js";
import { type BorrowedLogin, borrowLogin } from "./shared/logins/borrow-login.js";
import { credentialPlaces, findCredential } from "./shared/logins/find-credential.js";
import { jsonReader } from "./shared/streams/json-reader.js";
import { trialTurn } from "./shared/trial-turn.js";

export type VendorContestant = Contestant & { cli: VendorCli };

/** A key needs no loan. With no credential at all the CLI still runs, and says itself what it lacks. */
const noLogin: BorrowedLogin = { copy: { env: {}, files: [], secrets: [] }, giveBack: () => {} };

/** A lab's model in the lab's own command-line agent. */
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
  const install = await resolveInstall(cli, contestant.executable, env);
  const mounts = [install.mount, ...atOwnPaths(contestant.mounts)];
  const cliVersion = await supportedVersionOf(cli, install, mounts, sandbox, launch.signal);
  const variables = allowedInSandbox(cli, sandbox.variablesOf(contestant));
  const { args, ...invocation } = vendor.invoke({ model, reasoning, prompt: launch.prompt, variables });
  const { copy, giveBack } = await loginFor(contestant, install, env, launch);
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
        reader: jsonReader(vendor.parser, { requestedModel: model, cliVersion, nowMs: steadyClock() }),
      },
      launch,
    );
    return { start: run.start, ending: run.ending.finally(giveBack) };
  } catch (error) {
    giveBack();
    throw error;
  }
}

/** Blame depends on how long things took, which a jump of the wall clock must not change. */
function steadyClock(): () => number {
  const originMs = Date.now() - performance.now();
  return () => Math.round(originMs + performance.now());
}

/** Even if they are named, a refresh token and the host's folder for the login stay outside. So does an empty key. */
function allowedInSandbox(cli: VendorCli, variables: Record<string, string>): Record<string, string> {
  const dirVariable = credentialPlaces[cli].login?.dirVariable;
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
  const format = vendors[cli].login;
  if (credential?.kind !== "login" || !format) return noLogin;
  // A CLI that sees a key leaves its login alone.
  const noKeys = Object.fromEntries(credentialPlaces[cli].keyVariables.map((name) => [name, undefined]));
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
    // A run that is called off ends as stopped, which the sandbox sees to.
    if (signal.aborted) return noLogin;
    throw error;
  }
}
