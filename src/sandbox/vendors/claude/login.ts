import * as z from "zod";
import type { Login, SubscriptionLogin } from "../shared/logins/login-format.js";

const loginSchema = z.object({
  claudeAiOauth: z.object({
    accessToken: z.string().min(1),
    refreshToken: z.string().nullish(),
    expiresAt: z.number().nullish(),
    scopes: z.array(z.string()).default([]),
  }),
});

export const claudeLogin: SubscriptionLogin = {
  dir: ".claude",
  dirVariable: "CLAUDE_CONFIG_DIR",
  file: ".credentials.json",
  signInCommand: "claude auth login",
  format: loginSchema.transform(toLogin),
};

function toLogin({ claudeAiOauth }: z.infer<typeof loginSchema>): Login {
  const { accessToken, refreshToken, expiresAt, scopes } = claudeAiOauth;
  return {
    expiresAtMs: expiresAt ?? null,
    // A variable is safer than a file: Claude hides it from the agent's shell, and the agent cannot overwrite it.
    copy: { env: { CLAUDE_CODE_OAUTH_TOKEN: accessToken }, files: [], secrets: [accessToken] },
    renewal: refreshToken
      ? {
          args: ["auth", "login"],
          env: { CLAUDE_CODE_OAUTH_REFRESH_TOKEN: refreshToken, CLAUDE_CODE_OAUTH_SCOPES: scopes.join(" ") },
        }
      : null,
  };
}
