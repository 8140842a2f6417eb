import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { enter, realClis } from "./real-clis.js";

export const subscriptionClis = ["claude", "codex", "grok"] as const;
type SubscriptionCli = (typeof subscriptionClis)[number];

export const refreshToken = "dummy-refresh-3Hs8Wd5Nc2Yb6Jf9";

export function jwt(claims: object) {
  return `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.unsigned`;
}

export const tokenFor = (expiresAtMs: number) => jwt({ exp: Math.floor(expiresAtMs / 1000), jti: "dummy-access" });

export const idToken = jwt({ "https://api.openai.com/auth": { chatgpt_plan_type: "pro", chatgpt_account_id: "a1" } });

/** A contestant with a dummy subscription login in its home, and no key. Its mock is also the token server. */
export async function subscribe(cli: SubscriptionCli, lifeMs: number) {
  const { mock, contestant, env } = await enter(cli);
  const expiresAt = Date.now() + lifeMs;
  const token = tokenFor(expiresAt);
  const now = new Date().toISOString();
  const write = (path: string, content: string | object) => {
    const file = join(env.HOME ?? "", path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
    return file;
  };
  const allow = (variables: Record<string, string>) => {
    Object.assign(env, variables);
    contestant.env.push(...Object.keys(variables));
  };
  const writeLogin = {
    claude: () =>
      write(".claude/.credentials.json", {
        claudeAiOauth: { accessToken: token, refreshToken, expiresAt, scopes: ["user:inference"] },
      }),
    codex: () => {
      allow({ CODEX_REFRESH_TOKEN_URL_OVERRIDE: `${mock.url}/token` });
      write(
        ".codex/config.toml",
        `openai_base_url = "${env.OPENAI_BASE_URL}"\nchatgpt_base_url = "${env.CHATGPT_BASE_URL}"`,
      );
      const tokens = { id_token: idToken, access_token: token, refresh_token: refreshToken, account_id: "a1" };
      return write(".codex/auth.json", { auth_mode: "chatgpt", OPENAI_API_KEY: null, tokens, last_refresh: now });
    },
    grok: () => {
      allow({ GROK_OAUTH2_ISSUER: mock.url, GROK_OAUTH2_CLIENT_ID: "client" });
      const endpoints = { issuer: mock.url, authorization_endpoint: mock.url, token_endpoint: `${mock.url}/token` };
      mock.routes.set("/.well-known/openid-configuration", () => ({ json: endpoints }));
      return write(".grok/auth.json", {
        [`${mock.url}::client`]: {
          ...{ key: token, auth_mode: "oidc", create_time: now, user_id: "u1", refresh_token: refreshToken },
          ...{ expires_at: new Date(expiresAt).toISOString(), oidc_issuer: mock.url, oidc_client_id: "client" },
        },
      });
    },
  };
  delete env[realClis[cli].keyVariable];
  return { mock, contestant, env, token, loginFile: writeLogin[cli]() };
}
