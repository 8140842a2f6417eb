import * as z from "zod";
import { minuteMs, secondMs } from "../../../contract/units.js";
import type { Login, SubscriptionLogin } from "../shared/logins/login-format.js";

const accountSchema = z.object({
  key: z.string().min(1),
  auth_mode: z.string(),
  create_time: z.string().optional(),
  user_id: z.string().optional(),
  team_id: z.string().nullish(),
  coding_data_retention_opt_out: z.boolean().optional(),
  oidc_issuer: z.string().nullish(),
  oidc_client_id: z.string().nullish(),
  expires_at: z.iso.datetime({ offset: true }).nullish(),
  refresh_token: z.string().nullish(),
});

const loginSchema = z.record(z.string(), accountSchema);

export const grokLogin: SubscriptionLogin = {
  dir: ".grok",
  dirVariable: "GROK_HOME",
  file: "auth.json",
  signInCommand: "grok login --device-code",
  format: loginSchema.transform(toLogin),
};

function toLogin(file: z.infer<typeof loginSchema>): Login {
  const accounts = Object.values(file);
  const expiriesMs = accounts.flatMap(({ expires_at }) => (expires_at ? Date.parse(expires_at) : []));
  // Grok renews only the account in use, so the latest expiry is that account's.
  const expiresAtMs = expiriesMs.length > 0 ? Math.max(...expiriesMs) : null;
  const content = JSON.stringify(file, (name, value) => (name === "refresh_token" ? undefined : value));
  // Grok renews a token that expires within this window, so a window past the expiry forces a renewal.
  const windowMs = Math.max(0, (expiresAtMs ?? 0) - Date.now()) + minuteMs;
  const env = { GROK_AUTH_EARLY_INVALIDATION_SECS: String(Math.ceil(windowMs / secondMs)) };
  return {
    expiresAtMs,
    copy: { env: {}, files: [{ path: ".grok/auth.json", content }], secrets: accounts.map(({ key }) => key) },
    renewal: accounts.some((account) => account.refresh_token) ? { args: ["--no-auto-update", "models"], env } : null,
  };
}
