import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { hourMs, minuteMs } from "../../../src/contract/units.js";
import { bringToGate, play, shell } from "../../support/runner.js";
import { scratchDir } from "../../support/scratch.js";
import { checkOf, put, scriptOf, standIn } from "./stand-in.js";

const accessToken = "access-Xk29fLq0Zr71Mb";
const refreshToken = "refresh-Pw83nVd5Tc46Hy";
const iso = (atMs: number) => new Date(atMs).toISOString();
const jwt = (atMs: number) => `${accessToken}.${Buffer.from(`{"exp":${atMs / 1000}}`).toString("base64url")}.x`;

const formats = {
  claude: {
    path: ".claude/.credentials.json",
    login: (expiresAt: number) => ({
      claudeAiOauth: { accessToken, refreshToken, expiresAt, scopes: ["user:inference"] },
      mcpOAuth: { tracker: { refreshToken } },
    }),
  },
  codex: {
    path: ".codex/auth.json",
    login: (atMs: number) => ({
      tokens: { id_token: "id-token", access_token: jwt(atMs), refresh_token: refreshToken, spare: refreshToken },
    }),
  },
  grok: {
    path: ".grok/auth.json",
    login: (atMs: number) => ({
      "issuer::client": { key: accessToken, auth_mode: "oidc", expires_at: iso(atMs), refresh_token: refreshToken },
    }),
  },
  agy: {
    path: ".gemini/antigravity-cli/antigravity-oauth-token",
    login: (atMs: number) => ({ token: { access_token: accessToken, refresh_token: refreshToken, expiry: iso(atMs) } }),
  },
};
const clis = Object.keys(formats) as (keyof typeof formats)[];

/** Its CLI renews the login when it is run outside a sandbox, unless `renews` is off. */
function subscriber(cli: keyof typeof formats, lifeMs: number, { body = "", renews = true } = {}) {
  const { contestant, env, home, program } = standIn(cli, "");
  const { path, login } = formats[cli];
  const expiresAtMs = Math.floor((Date.now() + lifeMs) / 1000) * 1000;
  const file = put(join(home, path), login(expiresAtMs));
  const renewed = put(join(home, "renewed"), login(expiresAtMs + 8 * hourMs));
  const log = join(home, "renewals");
  const renewal = `echo "$1 $CLAUDE_CODE_OAUTH_REFRESH_TOKEN" >>${log}; sleep 0.2; ${renews} && cp ${renewed} ${file}`;
  put(program, scriptOf(`if [ -z "\${BENCH_SOCKET+set}" ]; then ${renewal}; exit; fi\n${body}`));
  const renewals = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
  return { contestant, env, file, expiresAtMs, renewals };
}

describe.each(clis)("a %s login", (cli) => {
  const everything = "{ env; grep -r '' ~; } >/tmp/all";

  test("enters the sandbox without its refresh token, is redacted, and is never copied back", async () => {
    const body = `${everything}; grep -c ${refreshToken} /tmp/all; grep -o ${accessToken} /tmp/all; echo junk >~/${formats[cli].path}`;
    const { contestant, env, file, renewals } = subscriber(cli, 6 * hourMs, { body });
    const before = readFileSync(file, "utf8");
    expect((await play(contestant, { env })).textsOf("unknown")).toEqual(["0", "[redacted]"]);
    expect(readFileSync(file, "utf8")).toBe(before);
    expect(renewals()).toEqual([]);
  });

  test("that has expired is renewed once for runs that start together", async () => {
    const { contestant, env, renewals } = subscriber(cli, -hourMs);
    await Promise.all([1, 2, 3].map(() => play(contestant, { env })));
    expect(renewals()).toHaveLength(1);
  });

  test("that cannot be renewed starts a round that it outlives, but no sweep that it does not", async () => {
    const { contestant, env, expiresAtMs } = subscriber(cli, 14 * minuteMs, { body: "echo ran", renews: false });
    const round = await play(contestant, { env, launch: { allowanceMs: 5 * minuteMs } });
    expect(round.textsOf("unknown")).toEqual(["ran"]);
    await expect(play(contestant, { env, launch: { allowanceMs: 15 * minuteMs } })).rejects.toMatchObject({
      failure: { cause: "login", resetsAtMs: expiresAtMs },
    });
  });
});

describe("renewal", () => {
  test("hands Claude its refresh token outside the command line", async () => {
    const { contestant, env, renewals } = subscriber("claude", minuteMs);
    await play(contestant, { env });
    expect(renewals()).toEqual([`auth ${refreshToken}`]);
  });

  test("waits for a live run to end", async () => {
    const { contestant, env, renewals } = subscriber("grok", hourMs);
    const live = await bringToGate(contestant, { env });
    const longRun = { env, launch: { allowanceMs: hourMs } };
    await expect(play(contestant, longRun)).rejects.toThrow("it is in use");
    expect(renewals()).toEqual([]);
    live.stop();
    await live.ending;
    await play(contestant, longRun);
    expect(renewals()).toHaveLength(1);
  });

  test("waits for another process's run too, but not for a dead one's", async () => {
    const { contestant, env, file, renewals } = subscriber("codex", 20 * minuteMs);
    const other = execa("flock", ["--shared", "--no-fork", dirname(file), "sh", "-c", "echo; exec sleep 600"], {
      reject: false,
    });
    try {
      await once(other.stdout, "data");
      await play(contestant, { env });
      expect(renewals()).toEqual([]);
    } finally {
      other.kill("SIGKILL");
      await other;
    }
    await play(contestant, { env });
    expect(renewals()).toHaveLength(1);
  });

  test("that fails on an expired login asks for a new sign-in", async () => {
    const { contestant, env } = subscriber("codex", -hourMs, { renews: false });
    expect((await checkOf(contestant, { env })).check).toMatchObject({
      cause: "login",
      detail: expect.stringMatching(/has expired.*exited with code 1/),
      remedy: expect.stringMatching(/^Run `codex login`/),
      resetsAtMs: null,
    });
  });
});

describe("a login file", () => {
  test("stays outside when a key is let in", async () => {
    const { contestant, env, renewals } = subscriber("grok", -hourMs, { body: "ls -A ~" });
    const run = await play({ ...contestant, env: ["XAI_API_KEY"] }, { env: { ...env, XAI_API_KEY: "dummy-012345" } });
    expect(run.textsOf("unknown")).toEqual(["prompt.txt", "work"]);
    expect(renewals()).toEqual([]);
  });

  test("is found where the CLI's own variable has moved it", async () => {
    const { contestant, env, home } = standIn("codex", 'echo "key $CODEX_API_KEY"');
    put(join(home, "engine-login/auth.json"), { auth_mode: "apikey", OPENAI_API_KEY: accessToken });
    const run = await play(contestant, { env: { ...env, CODEX_HOME: join(home, "engine-login") } });
    expect(run.textsOf("unknown")).toEqual(["key [redacted]"]);
  });

  test("that is broken is named, and not quoted", async () => {
    const { contestant, env, file } = subscriber("claude", hourMs);
    put(file, `{"claudeAiOauth": ${refreshToken}`);
    const { check } = await checkOf(contestant, { env });
    expect(check).toMatchObject({ cause: "login", detail: `${file} holds no login that Pitboss can read.` });
  });
});

test("a mount of the operator's home shows no vendor's login", async () => {
  const home = scratchDir();
  put(join(home, ".codex/auth.json"), "a refresh token");
  put(join(home, "notes"), "my notes");
  const run = await play(shell(`cat ${home}/notes ${home}/.codex/auth.json`, { mounts: [home] }), {
    env: { HOME: home },
  });
  expect(run.answer).toBe("my notes");
});
