import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type VendorCli, vendorClis } from "../../../../contract/contestant.js";
import type { Environment } from "../../../agent-runner.js";

interface CredentialPlaces {
  /** Variables that hold a key which does not rotate, the usual one first. */
  keyVariables: [string, ...string[]];
  /** The subscription login. `dir` is under the home, unless `dirVariable` moves it. */
  login: { dir: string; file: string; dirVariable: string | null; signIn: string } | null;
}

export const credentialPlaces: Record<VendorCli, CredentialPlaces> = {
  claude: {
    keyVariables: ["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_AUTH_TOKEN"],
    login: { dir: ".claude", file: ".credentials.json", dirVariable: "CLAUDE_CONFIG_DIR", signIn: "claude auth login" },
  },
  codex: {
    keyVariables: ["CODEX_API_KEY", "OPENAI_API_KEY"],
    login: { dir: ".codex", file: "auth.json", dirVariable: "CODEX_HOME", signIn: "codex login" },
  },
  agy: {
    keyVariables: ["GEMINI_API_KEY"],
    login: { dir: ".gemini/antigravity-cli", file: "antigravity-oauth-token", dirVariable: null, signIn: "agy" },
  },
  // Gemini CLI no longer serves personal Google logins.
  gemini: { keyVariables: ["GEMINI_API_KEY"], login: null },
  grok: {
    keyVariables: ["XAI_API_KEY"],
    login: { dir: ".grok", file: "auth.json", dirVariable: "GROK_HOME", signIn: "grok login --device-code" },
  },
};

type Credential = { kind: "key"; variable: string } | { kind: "login"; file: string };

/** What a contestant would sign in with: a key that its `env` lets in, or else a login. No file is opened. */
export function findCredential(cli: VendorCli, allowedVariables: string[], env: Environment): Credential | null {
  const variable = credentialPlaces[cli].keyVariables.find((name) => allowedVariables.includes(name) && env[name]);
  if (variable) return { kind: "key", variable };
  const file = loginFileOf(cli, env);
  return file && existsSync(file) ? { kind: "login", file } : null;
}

/** Where the CLI keeps its login, whether or not there is one. */
export function loginFileOf(cli: VendorCli, env: Environment): string | null {
  const { login } = credentialPlaces[cli];
  if (!login) return null;
  const dir = (login.dirVariable && env[login.dirVariable]) || (env.HOME && join(env.HOME, login.dir));
  return dir ? join(dir, login.file) : null;
}

/** The folders that hold a login, and so a refresh token. */
export function loginDirsOf(env: Environment): string[] {
  const files = vendorClis.flatMap((cli) => loginFileOf(cli, env) ?? []);
  return files.filter((file) => existsSync(file)).map((file) => dirname(file));
}

/** The ways to give a CLI a credential, as one sentence. */
export function signInAdvice(cli: VendorCli): string {
  const { keyVariables, login } = credentialPlaces[cli];
  const keyAdvice = `${keyVariables[0]} in secrets.env and name it in the contestant's env`;
  return login ? `Run \`${login.signIn}\` as the engine's user, or put ${keyAdvice}.` : `Put ${keyAdvice}.`;
}
