import { z } from "zod";
import type { Login } from "../shared/logins/login-format.js";
import { flag, type Vendor } from "../vendor.js";
import { claudeParser } from "./stream.js";

const loginSchema = z.object({
  claudeAiOauth: z.object({
    accessToken: z.string().min(1),
    refreshToken: z.string().nullish(),
    expiresAt: z.number().nullish(),
    scopes: z.array(z.string()).default([]),
  }),
});

export const claude: Vendor = {
  npmPackage: "@anthropic-ai/claude-code",
  installCommand: "npm install -g @anthropic-ai/claude-code",
  ignoredReasoning: /^Warning: Unknown --effort/,
  invoke: ({ model, reasoning, prompt }) => ({
    args: [
      ...["-p", "--model", model, ...flag("--effort", reasoning), "--dangerously-skip-permissions"],
      ...["--output-format", "stream-json", "--verbose", "--include-partial-messages"],
      // Left alone, a safety check moves the run to another model.
      ...["--settings", JSON.stringify({ switchModelsOnFlag: false })],
      // Settings files are read again during a run, and the agent can write them.
      ...["--setting-sources", "", "--strict-mcp-config"],
    ],
    env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" },
    stdin: prompt,
  }),
  parser: claudeParser,
  login: loginSchema.transform(toLogin),
};

function toLogin({ claudeAiOauth }: z.infer<typeof loginSchema>): Login {
  const { accessToken, refreshToken, expiresAt, scopes } = claudeAiOauth;
  return {
    expiresAtMs: expiresAt ?? null,
    // Claude keeps this variable from the agent's shell, and the agent cannot spoil it as it could a file.
    copy: { env: { CLAUDE_CODE_OAUTH_TOKEN: accessToken }, files: [], secrets: [accessToken] },
    renewal: refreshToken
      ? {
          args: ["auth", "login"],
          env: { CLAUDE_CODE_OAUTH_REFRESH_TOKEN: refreshToken, CLAUDE_CODE_OAUTH_SCOPES: scopes.join(" ") },
        }
      : null,
  };
}
