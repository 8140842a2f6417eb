import type { Vendor } from "../vendor.js";
import { readGeminiCatalogue } from "./catalogue.js";
import { geminiParser } from "./stream.js";

const settings = {
  security: { auth: { selectedType: "gemini-api-key" } },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
};

const setup = {
  env: { GEMINI_CLI_NO_RELAUNCH: "true" },
  files: [{ path: ".gemini/settings.json", content: JSON.stringify(settings) }],
};

export const gemini: Vendor = {
  install: { command: "npm install -g @google/gemini-cli", npmPackage: "@google/gemini-cli" },
  keyVariables: ["GEMINI_API_KEY"],
  api: {
    keyHeaders: { GEMINI_API_KEY: "x-goog-api-key" },
    rootsVariable: "NODE_EXTRA_CA_CERTS",
    servers: [
      {
        baseUrl: "https://generativelanguage.googleapis.com",
        baseUrlVariable: "GOOGLE_GEMINI_BASE_URL",
        keyed: ["POST /v1beta/models/*:streamGenerateContent", "POST /v1beta/models/*:generateContent"],
      },
    ],
  },
  // Gemini CLI no longer serves personal Google logins.
  login: null,
  // There is no flag for reasoning: the CLI always asks for the highest level.
  invoke: ({ model, prompt }) => ({
    args: ["-m", model, "--approval-mode", "yolo", "--skip-trust", "-o", "stream-json"],
    stdin: prompt,
    keptDir: ".gemini/tmp",
    ...setup,
  }),
  parser: geminiParser,
  catalogue: {
    invoke: () => ({ args: ["--skip-trust", "--list-models", "-o", "json"], ...setup }),
    read: readGeminiCatalogue,
  },
  modelSpelling: { ignoredParts: /^models\/|-customtools\b/g },
};
