import type { Launch } from "../../../contract/agent.js";
import type { VendorCli } from "../../../contract/contestant.js";
import type { Environment } from "../../agent-runner.js";
import { inside } from "../../bubblewrap/inside.js";
import type { GatewayPlan } from "../../gateway/plan.js";
import { planGateway } from "../../gateway/plan.js";
import { requireFreeFiles } from "../../open-files.js";
import { atOwnPaths } from "../../paths.js";
import { secretsAmong } from "../../redaction/roster-secrets.js";
import type { ProgramParts, Sandbox } from "../../sandbox.js";
import { vendors } from "../registry.js";
import type { Invocation, Turn, VendorContestant } from "../vendor.js";
import { resolveInstall } from "./install/resolve-install.js";
import { supportedVersionOf } from "./install/version.js";
import { type BorrowedLogin, borrowLogin } from "./logins/borrow-login.js";
import { findCredential } from "./logins/find-credential.js";

/**
 * Used in place of a login for a CLI with an API key. A CLI with no credential is run too, so that it reports what it
 * lacks.
 */
const noLogin: BorrowedLogin = { copy: { env: {}, files: [], secrets: [] }, release: () => {} };

/** A contestant's CLI on this machine. */
export interface CliSite {
  contestant: VendorContestant;
  sandbox: Sandbox;
  env: Environment;
}

interface PreparedCli {
  program: ProgramParts;
  cliVersion: string | null;
  /** Call this when the program has ended, to give the login back. */
  release(): void;
}

type Term = Pick<Launch, "allowanceMs" | "signal">;

/** Finds the CLI and borrows its login, for one call in the sandbox. */
export async function prepareCli(
  { contestant, sandbox, env }: CliSite,
  invoke: (variables: Turn["variables"]) => Invocation,
  term: Term,
): Promise<PreparedCli> {
  const { cli } = contestant;
  // Open files are checked first, so that a shortage is not mistaken for a missing CLI or an unreadable login.
  requireFreeFiles();
  const install = await resolveInstall(cli, contestant.executable, env);
  const mounts = [install.mount, ...atOwnPaths(contestant.mounts)];
  const cliVersion = await supportedVersionOf(cli, install, mounts, sandbox, term.signal);
  const { variables, gateway } = givenTo({ contestant, sandbox, env });
  const { args, ...invocation } = invoke(variables);
  const { copy, release } = await loginFor(contestant, install.hostPath, env, term);
  const nodeOptions = `--require ${inside.noDebugger} ${variables.NODE_OPTIONS ?? ""}`;
  const program = {
    ...invocation,
    argv: [install.path, ...args],
    mounts,
    allow: contestant.allow,
    gateway,
    // An agent could otherwise open the debugger of a CLI that runs on Node, and write its output.
    env: { ...invocation.env, ...variables, ...copy.env, NODE_OPTIONS: nodeOptions.trim() },
    files: [...(invocation.files ?? []), ...copy.files],
    secrets: [...secretsAmong(variables), ...copy.secrets],
  };
  return { program, cliVersion, release };
}

/** The variables of a contestant's sandbox, and the gateway that holds its API key if the sandbox does not. */
export function givenTo({ contestant, sandbox, env }: CliSite): {
  variables: Turn["variables"];
  gateway: GatewayPlan | null;
} {
  const { api, keyVariables } = vendors[contestant.cli];
  const variables = allowedInSandbox(contestant.cli, sandbox.variablesOf(contestant));
  if (!api || !sandbox.hidesKeys) return { variables, gateway: null };
  // A CLI prefers an API key, so a subscription's token beside one would be exposed for nothing.
  const used = Object.entries(variables).filter(([name]) => name in api.keyHeaders || !keyVariables.includes(name));
  return planGateway(api, Object.fromEntries(used), env) ?? { variables, gateway: null };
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
  program: string,
  env: Environment,
  { allowanceMs, signal }: Term,
): Promise<BorrowedLogin> {
  const credential = findCredential(cli, allowedVariables, env);
  const format = vendors[cli].login?.format;
  if (credential?.kind !== "login" || !format) return noLogin;
  // A CLI that sees an API key would not renew its login.
  const noKeys = Object.fromEntries(vendors[cli].keyVariables.map((name) => [name, undefined]));
  const { file } = credential;
  try {
    return await borrowLogin({ file, format, program, env: { ...env, ...noKeys }, allowanceMs, signal });
  } catch (error) {
    // `Sandbox.launch` sees the aborted signal, and ends the run as stopped.
    if (signal.aborted) return noLogin;
    throw error;
  }
}
