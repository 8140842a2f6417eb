import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type VendorCli, vendorClis } from "../../../../contract/contestant.js";
import type { Environment } from "../../../agent-runner.js";
import { vendors } from "../../registry.js";

type Credential = { kind: "key"; variable: string } | { kind: "login"; file: string };

/** What a contestant would sign in with: an API key that its `env` names, or else a login. No file is opened. */
export function findCredential(cli: VendorCli, allowedVariables: string[], env: Environment): Credential | null {
  const variable = vendors[cli].keyVariables.find((name) => allowedVariables.includes(name) && env[name]);
  if (variable) return { kind: "key", variable };
  const file = loginFileOf(cli, env);
  return file && existsSync(file) ? { kind: "login", file } : null;
}

/** Where the CLI keeps its login, whether or not there is one. */
export function loginFileOf(cli: VendorCli, env: Environment): string | null {
  const { login } = vendors[cli];
  if (!login) return null;
  const dir = (login.dirVariable && env[login.dirVariable]) || (env.HOME && join(env.HOME, login.dir));
  return dir ? join(dir, login.file) : null;
}

/** The folders that hold a login. They contain refresh tokens, so sandboxes must not see them. */
export function loginDirsOf(env: Environment): string[] {
  const files = vendorClis.flatMap((cli) => loginFileOf(cli, env) ?? []);
  return files.filter((file) => existsSync(file)).map((file) => dirname(file));
}

/** The ways to give a CLI a credential, as one sentence. */
export function signInAdvice(cli: VendorCli): string {
  const { keyVariables, login } = vendors[cli];
  const keyAdvice = `${keyVariables[0]} in secrets.env and name it in the contestant's env`;
  return login ? `Run \`${login.signInCommand}\` as the engine's user, or put ${keyAdvice}.` : `Put ${keyAdvice}.`;
}
