import { join } from "node:path";
import { onTestFinished } from "vitest";
import { contestantWith } from "../support/runner.js";
import { scratchDir } from "../support/scratch.js";
import { anthropic } from "./mock/anthropic.js";
import { google } from "./mock/google.js";
import { MockVendor } from "./mock/mock-vendor.js";
import { openai, xai } from "./mock/responses.js";
import versions from "./versions.json" with { type: "json" };

export const clis = ["claude", "codex", "gemini", "grok"] as const;
export type RealCli = (typeof clis)[number];

export const binDir = join(import.meta.dirname, "../../.cache/vendor-clis/node_modules/.bin");

/** One for all tests of a file, so that Grok is unpacked once. */
export const cacheDir = scratchDir();

export const realClis = {
  claude: {
    model: "claude-fable-5-2",
    reasoning: "max",
    version: versions["@anthropic-ai/claude-code"],
    protocol: anthropic,
    keyVariable: "ANTHROPIC_API_KEY",
    // Ten retries would take three minutes.
    settings: (url: string) => ({ ANTHROPIC_BASE_URL: url, CLAUDE_CODE_MAX_RETRIES: "3" }),
  },
  codex: {
    model: "gpt-6.3-astra",
    reasoning: "ultra",
    version: versions["@openai/codex"],
    protocol: openai,
    keyVariable: "CODEX_API_KEY",
    settings: (url: string) => ({ OPENAI_BASE_URL: `${url}/v1`, CHATGPT_BASE_URL: `${url}/backend-api` }),
  },
  gemini: {
    model: "gemini-3.1-pro-preview",
    reasoning: "high",
    version: versions["@google/gemini-cli"],
    protocol: google,
    keyVariable: "GEMINI_API_KEY",
    settings: (url: string) => ({ GOOGLE_GEMINI_BASE_URL: url }),
  },
  grok: {
    model: "grok-4.7",
    reasoning: "xhigh",
    version: versions["@xai-official/grok"],
    protocol: xai,
    keyVariable: "XAI_API_KEY",
    settings: (url: string) => ({ GROK_XAI_API_BASE_URL: `${url}/v1`, GROK_CLI_CHAT_PROXY_BASE_URL: `${url}/v1` }),
  },
};

/** The effort in a request. At `ultra` Codex asks for `xhigh`, and lets the model start subagents. */
export const effortOf = (cli: RealCli) => (cli === "codex" ? "xhigh" : realClis[cli].reasoning);

/** What two turns take. Grok also asks for a title. */
export const twoTurnsOf = (cli: RealCli) =>
  cli === "grok" ? { inputTokens: 3600, outputTokens: 150 } : { inputTokens: 2400, outputTokens: 100 };

export const dummyKeyOf = (cli: RealCli) => `dummy-${cli}-7Qx2Lm9Zr4Vt8Kp1`;

/** A contestant with a dummy key, and its vendor's mock until the end of the test. */
export async function enter(cli: RealCli) {
  const { model, reasoning, protocol, keyVariable, settings } = realClis[cli];
  const mock = await new MockVendor(protocol).start();
  onTestFinished(() => mock.stop());
  const variables: Record<string, string> = { ...settings(mock.url), [keyVariable]: dummyKeyOf(cli) };
  const executable = join(binDir, cli);
  const contestant = contestantWith({ key: cli, cli, model, reasoning, executable, env: Object.keys(variables) });
  const env: Record<string, string> = { ...variables, HOME: scratchDir(), XDG_CACHE_HOME: cacheDir };
  return { mock, contestant, variables, env };
}
