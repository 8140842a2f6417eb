import { agentHome } from "../../bubblewrap/inside.js";
import { flag, type Vendor } from "../vendor.js";
import { grokCatalogue } from "./catalogue.js";
import { grokLogin } from "./login.js";
import { grokLogFilter, grokParser } from "./stream.js";

const promptPath = "prompt.txt";

export const grok: Vendor = {
  install: {
    command: "npm install -g @xai-official/grok",
    dirUnderHome: ".grok/bin",
    npmPackage: "@xai-official/grok",
    nativeProgram: "bin/grok.br",
  },
  keyVariables: ["XAI_API_KEY"],
  api: {
    keyHeaders: { XAI_API_KEY: "authorization" },
    rootsVariable: "GROK_EXTRA_CA_BUNDLE",
    servers: [
      {
        baseUrl: "https://api.x.ai/v1",
        baseUrlVariable: "GROK_XAI_API_BASE_URL",
        keyed: ["GET /", "GET /v1/models", "GET /v1/api-key", "POST /v1/responses"],
      },
      {
        baseUrl: "https://cli-chat-proxy.grok.com/v1",
        baseUrlVariable: "GROK_CLI_CHAT_PROXY_BASE_URL",
        keyed: ["POST /v1/responses"],
      },
    ],
  },
  login: grokLogin,
  invoke: ({ model, reasoning, prompt }) => ({
    args: [
      ...["--prompt-file", `${agentHome}/${promptPath}`, "-m", model, ...flag("--effort", reasoning)],
      ...["--always-approve", "--no-auto-update", "--output-format", "streaming-json"],
    ],
    // By default the whole conversation is sent once more after the answer, for a summary that nobody reads.
    env: { GROK_TELEMETRY_ENABLED: "0", GROK_WEB_FETCH: "1", GROK_TURN_SUMMARY: "0", RUST_LOG: grokLogFilter },
    files: [{ path: promptPath, content: prompt }],
  }),
  parser: grokParser,
  catalogue: grokCatalogue,
  modelSpelling: { ignoredParts: /-build\b/g },
  ignoredReasoning: /does not support reasoning effort; ignoring/,
};
