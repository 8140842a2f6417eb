import { flag, type Vendor } from "../vendor.js";
import { claudeCatalogue, quietEnv } from "./catalogue.js";
import { claudeLogin } from "./login.js";
import { claudeParser } from "./stream.js";

export const claude: Vendor = {
  install: {
    command: "npm install -g @anthropic-ai/claude-code",
    dirUnderHome: ".claude/local",
    npmPackage: "@anthropic-ai/claude-code",
    nativeProgram: "claude",
  },
  keyVariables: ["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_AUTH_TOKEN"],
  api: {
    keyHeaders: { ANTHROPIC_API_KEY: "x-api-key", ANTHROPIC_AUTH_TOKEN: "authorization" },
    rootsVariable: "NODE_EXTRA_CA_CERTS",
    servers: [
      {
        baseUrl: "https://api.anthropic.com",
        baseUrlVariable: "ANTHROPIC_BASE_URL",
        keyed: [
          "POST /v1/messages",
          "POST /v1/messages/count_tokens",
          "GET /api/claude_code/settings",
          "GET /api/claude_code/policy_limits",
        ],
        keyless: ["GET /api/web/domain_info"],
      },
    ],
  },
  login: claudeLogin,
  invoke: ({ model, reasoning, prompt }) => ({
    args: [
      ...["-p", "--model", model, ...flag("--effort", reasoning), "--dangerously-skip-permissions"],
      ...["--output-format", "stream-json", "--verbose", "--include-partial-messages"],
      // By default, a safety check can move the run to another model.
      ...["--settings", JSON.stringify({ switchModelsOnFlag: false })],
      // Claude reloads its settings files during a run, and the agent can write them, so none is loaded.
      ...["--setting-sources", "", "--strict-mcp-config"],
    ],
    // By default each web search is a request to the playing model at its full effort, which is slow and dear.
    env: { ...quietEnv, CLAUDE_CODE_WEB_SEARCH_MODEL: "haiku" },
    stdin: prompt,
    keptDir: ".claude/projects",
  }),
  parser: claudeParser,
  catalogue: claudeCatalogue,
  // A model's id may end in a context size, as in `claude-fable-5-1[1m]`.
  modelSpelling: { ignoredParts: /\[\w+\]/g },
  ignoredReasoning: /^Warning: Unknown --effort/,
};
