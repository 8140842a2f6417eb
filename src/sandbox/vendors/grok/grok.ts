import { agentHome } from "../../program.js";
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
  login: grokLogin,
  invoke: ({ model, reasoning, prompt }) => ({
    args: [
      ...["--prompt-file", `${agentHome}/${promptPath}`, "-m", model, ...flag("--effort", reasoning)],
      ...["--always-approve", "--no-auto-update", "--output-format", "streaming-json"],
    ],
    env: { GROK_TELEMETRY_ENABLED: "0", GROK_WEB_FETCH: "1", RUST_LOG: grokLogFilter },
    files: [{ path: promptPath, content: prompt }],
  }),
  parser: grokParser,
  catalogue: grokCatalogue,
  modelSpelling: { ignoredParts: /-build\b/g },
  ignoredReasoning: /does not support reasoning effort; ignoring/,
};
