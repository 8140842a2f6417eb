import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "smol-toml";
import type { Invocation, Turn, Vendor } from "../vendor.js";
import { readCodexCatalogue } from "./catalogue.js";
import { codexLogin, withoutAccountExtras } from "./login.js";
import { codexParser } from "./stream.js";

export const codex: Vendor = {
  install: {
    command: "npm install -g @openai/codex",
    npmPackage: "@openai/codex",
    nativeProgram: `vendor/${process.arch === "arm64" ? "aarch64" : "x86_64"}-unknown-linux-musl/bin/codex`,
    folderToMount,
  },
  keyVariables: ["CODEX_API_KEY", "OPENAI_API_KEY"],
  api: {
    keyHeaders: { CODEX_API_KEY: "authorization", OPENAI_API_KEY: "authorization" },
    rootsVariable: "CODEX_CA_CERTIFICATE",
    servers: [
      {
        baseUrl: "https://api.openai.com/v1",
        baseUrlVariable: "OPENAI_BASE_URL",
        // The GET opens a WebSocket.
        keyed: ["GET /v1/responses", "POST /v1/responses", "POST /v1/alpha/search"],
      },
      {
        baseUrl: "https://chatgpt.com/backend-api",
        baseUrlVariable: "CHATGPT_BASE_URL",
        keyed: ["GET /backend-api/codex/models"],
      },
    ],
  },
  login: codexLogin,
  invoke: (turn) => ({
    args: [
      ...["exec", "--json", "--skip-git-repo-check", "--dangerously-bypass-approvals-and-sandbox", "-m", turn.model],
      ...[...withoutAccountExtras, "--disable", "unbounded_connection_retries", "-"],
    ],
    ...setupOf(turn.variables, turn.reasoning),
    stdin: turn.prompt,
    keptDir: ".codex/sessions",
  }),
  parser: codexParser,
  catalogue: {
    invoke: (variables) => ({ args: ["debug", "models", ...withoutAccountExtras], ...setupOf(variables, null) }),
    read: readCodexCatalogue,
  },
};

/** Codex needs the helper programs that are installed beside its binary. */
function folderToMount(program: string): string | null {
  const tree = dirname(dirname(program));
  return existsSync(join(tree, "codex-package.json")) ? tree : null;
}

function setupOf(variables: Turn["variables"], reasoning: string | null): Pick<Invocation, "env" | "files"> {
  const content = stringify({
    model_reasoning_effort: reasoning ?? undefined,
    web_search: "live",
    cli_auth_credentials_store: "file",
    check_for_update_on_startup: false,
    // The other CLIs take a gateway's address from a variable. Codex reads it only from its configuration.
    openai_base_url: variables.OPENAI_BASE_URL,
    chatgpt_base_url: variables.CHATGPT_BASE_URL,
    analytics: { enabled: false },
  });
  // Codex ignores OPENAI_API_KEY, so that key is passed as CODEX_API_KEY.
  const key = variables.OPENAI_API_KEY;
  return { env: key ? { CODEX_API_KEY: key } : {}, files: [{ path: ".codex/config.toml", content }] };
}
