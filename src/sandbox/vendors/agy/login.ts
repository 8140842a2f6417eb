// Written from Antigravity's changelog and from published captures. The CLI itself has not been run.
import * as z from "zod";
import type { Login, SubscriptionLogin } from "../shared/logins/login-format.js";

export const configDir = ".gemini/antigravity-cli";
export const noUpdates = { AGY_CLI_DISABLE_AUTO_UPDATE: "true" };
const loginFile = "antigravity-oauth-token";

const loginSchema = z.object({
  auth_method: z.string().optional(),
  token: z.object({
    access_token: z.string().min(1),
    token_type: z.string().optional(),
    refresh_token: z.string().optional(),
    expiry: z.iso.datetime({ offset: true }),
  }),
});

export const agyLogin: SubscriptionLogin = {
  dir: configDir,
  file: loginFile,
  signInCommand: "agy",
  format: loginSchema.transform(toLogin),
};

function toLogin({ auth_method, token: { refresh_token, ...token } }: z.infer<typeof loginSchema>): Login {
  const file = { path: `${configDir}/${loginFile}`, content: JSON.stringify({ auth_method, token }) };
  return {
    expiresAtMs: Date.parse(token.expiry),
    copy: { env: {}, files: [file], secrets: [token.access_token] },
    renewal: refresh_token ? { args: ["-p", "/usage", "--output-format", "json"], env: noUpdates } : null,
  };
}
