import * as z from "zod";
import { secondMs } from "../../../contract/units.js";
import { parseObject } from "../../../text/json.js";
import type { Login, Renewal, SubscriptionLogin } from "../shared/logins/login-format.js";

const loginPath = ".codex/auth.json";
/** Turns off the apps and plug-ins that a ChatGPT account brings with it. */
export const withoutAccountExtras = ["--disable", "apps", "--disable", "plugins"];

const subscriptionSchema = z.object({
  tokens: z.object({
    id_token: z.string().min(1),
    access_token: z.string().min(1),
    refresh_token: z.string().nullish(),
    account_id: z.string().nullish(),
  }),
});
const storedKeySchema = z.object({ OPENAI_API_KEY: z.string().min(1) });

/** Left to itself, Codex renews only in a token's last five minutes. Its app server renews on request. */
const renewal: Renewal = {
  args: ["app-server", ...withoutAccountExtras],
  dialogue: {
    input: [
      { id: 1, method: "initialize", params: { clientInfo: { name: "pitboss", version: "1" } } },
      { method: "initialized" },
      { id: 2, method: "account/read", params: { refreshToken: true } },
    ]
      .map((message) => `${JSON.stringify(message)}\n`)
      .join(""),
    lastReply: /"id":2\b/,
  },
};

export const codexLogin: SubscriptionLogin = {
  dir: ".codex",
  dirVariable: "CODEX_HOME",
  file: "auth.json",
  signInCommand: "codex login",
  format: z.union([subscriptionSchema.transform(subscriptionLogin), storedKeySchema.transform(keyLogin)]),
};

function subscriptionLogin({ tokens }: z.infer<typeof subscriptionSchema>): Login {
  const content = JSON.stringify({
    auth_mode: "chatgpt",
    tokens: { ...tokens, refresh_token: "" },
    // With an old date here, Codex would try to renew the sandbox's copy of the login.
    last_refresh: new Date().toISOString(),
  });
  return {
    expiresAtMs: expiryOf(tokens.access_token),
    copy: { env: {}, files: [{ path: loginPath, content }], secrets: [tokens.access_token, tokens.id_token] },
    renewal: tokens.refresh_token ? renewal : null,
  };
}

function keyLogin({ OPENAI_API_KEY: key }: z.infer<typeof storedKeySchema>): Login {
  return { expiresAtMs: null, copy: { env: { CODEX_API_KEY: key }, files: [], secrets: [key] }, renewal: null };
}

function expiryOf(jwt: string): number | null {
  const claims = parseObject(Buffer.from(jwt.split(".")[1] ?? "", "base64url").toString());
  const expiry = z.object({ exp: z.number() }).safeParse(claims).data;
  return expiry ? expiry.exp * secondMs : null;
}
