import type { Launch } from "../../../contract/agent.js";
import type { VendorCli } from "../../../contract/contestant.js";
import type { Environment } from "../../agent-runner.js";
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
  const variables = allowedInSandbox(cli, sandbox.variablesOf(contestant));
  const { args, ...invocation } = invoke(variables);
  const { copy, release } = await loginFor(contestant, install.hostPath, env, term);
  const program = {
    ...invocation,
    argv: [install.path, ...args],
    mounts,
    allow: contestant.allow,
    env: { ...invocation.env, ...variables, ...copy.env },
    files: [...(invocation.files ?? []), ...copy.files],
    secrets: [...secretsAmong(variables), ...copy.secrets],
  };
  return { program, cliVersion, release };
}

/** Drops refresh tokens, the variable that moves the login's folder, and empty values, even if `env` names them. */
export function allowedInSandbox(cli: VendorCli, variables: Record<string, string>): Record<string, string> {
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
