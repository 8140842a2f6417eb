import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, STATUS_CODES } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { hourMs, minuteMs } from "../../src/contract/units.js";
import { checkOf } from "../sandbox/vendors/stand-in.js";
import { play, start } from "../support/runner.js";
import { running } from "./mock/mock-vendor.js";
import { limitResetsAtMs } from "./mock/protocol.js";
import { clis, enter, realClis, twoTurnsOf } from "./real-clis.js";
import { idToken, refreshToken, subscribe, subscriptionClis, tokenFor } from "./subscriptions.js";

const launch = { prompt: "Play." };

describe.each(clis)("%s", (cli) => {
  test("passes its check, and reports its version and what the turn took", async () => {
    const { contestant, env } = await enter(cli);
    const { version, model } = realClis[cli];
    expect(await checkOf(contestant, { env })).toMatchObject({
      check: { ok: true, detail: `${cli} ${version} called bench as ${model}.` },
      usage: twoTurnsOf(cli),
    });
  });

  test.each([
    ["dead-login", "login"],
    ["usage-limit", "usage-limit"],
  ] as const)("fails its check on a %s", async (trouble, cause) => {
    // Claude tells of a usage limit only to a subscription.
    const { mock, contestant, env } = await (cli === "claude" ? subscribe(cli, 8 * hourMs) : enter(cli));
    mock.script = () => trouble;
    const tellsReset = cause === "usage-limit" && (cli === "claude" || cli === "codex");
    const { check } = await checkOf(contestant, { env });
    expect(check).toMatchObject({ ok: false, cause, resetsAtMs: tellsReset ? limitResetsAtMs : null });
  });

  test("is excused when stopped in an outage", async () => {
    const { mock, contestant, env } = await enter(cli);
    mock.script = () => "outage";
    const run = await start(contestant, { env, launch });
    await expect.poll(() => run.textsOf("retry").length).toBeGreaterThan(0);
    run.stop();
    expect((await run.ending).failure?.cause).toBe("vendor-outage");
  });

  test("is not excused when it recovers and then runs out of time", async () => {
    const { mock, contestant, env } = await enter(cli);
    const command = "echo '429 Too Many Requests: usage limit' >&2; bench market; sleep 600";
    mock.script = () => (mock.turns.length === 1 ? "outage" : { command });
    const run = await start(contestant, { env, launch });
    await expect.poll(() => run.requests.length > 0 && run.textsOf("tool")).toEqual([`$ ${command}`]);
    run.stop();
    expect(await run.ending).toMatchObject({ exit: "stopped", failure: null });
  });
});

describe("Grok", () => {
  test("has an outage, not an unknown model, when its server is down from the start", async () => {
    const { mock, contestant, env } = await enter("grok");
    mock.stop();
    expect((await play(contestant, { env, launch })).failure?.cause).toBe("vendor-outage");
  });

  test("is excused when its connection goes in mid-run", async () => {
    const { mock, contestant, env } = await enter("grok");
    const bench = async () => ({ ok: true as const, result: mock.stop() ?? {} });
    const run = await start(contestant, { env, launch: { ...launch, bench } });
    await expect.poll(() => run.textsOf("retry").length).toBeGreaterThan(2);
    run.stop();
    expect((await run.ending).failure?.cause).toBe("vendor-outage");
  });

  test("fails its check on a model that the server does not list", async () => {
    const { contestant, env } = await enter("grok");
    expect((await checkOf({ ...contestant, model: "grok-9" }, { env })).check.cause).toBe("model");
  });
});

test("Claude fails its check on a reasoning setting that it would ignore", async () => {
  const { contestant, env } = await enter("claude");
  const { check } = await checkOf({ ...contestant, reasoning: "maximum" }, { env });
  expect(check).toMatchObject({ ok: false, cause: "model", detail: expect.stringContaining("maximum") });
});

test("Claude may wait for a command in the background, and all its turns are counted", async () => {
  const { mock, contestant, env } = await enter("claude");
  const moves = [{ command: "sleep 5", run_in_background: true }, { text: "Waiting." }];
  mock.script = () => moves.shift() ?? { text: "Done." };
  const run = await play(contestant, { env, launch });
  expect(run).toMatchObject({ exit: "finished", answer: "Done.", usage: { inputTokens: 3600, outputTokens: 150 } });
  expect(run.textsOf("unknown")).toEqual([]);
});

test("Claude searches the web with Haiku, and is not flagged for it", async () => {
  const { mock, contestant, env } = await enter("claude");
  mock.script = () => (mock.turns.length === 1 ? { tool: "WebSearch", input: { query: "owls" } } : { text: "Done." });
  const run = await play(contestant, { env, launch });
  const { model } = contestant;
  expect(mock.turns.map((turn) => turn.model)).toEqual([model, expect.stringContaining("haiku"), model]);
  expect(mock.turns[1]?.effort).not.toBe("max");
  expect(run).toMatchObject({ exit: "finished", reportedModel: model, modelSwitched: false });
});

describe.each([403, 407])("a proxy that refuses the tunnel with %i", (status) => {
  test.each(["claude", "codex"] as const)("is an outage for %s", async (cli) => {
    const proxy = createServer().on("connect", (_, socket) => {
      socket.on("error", () => {}).end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n\r\n`);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    const { contestant, env } = await enter(cli);
    const HTTPS_PROXY = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    contestant.env.push("HTTPS_PROXY");
    const proxied = { ...env, ...realClis[cli].settings("https://vendor.invalid"), HTTPS_PROXY };
    const run = await start(contestant, { env: proxied, launch });
    // Codex retries for half a minute, so it is stopped while it does.
    if (cli === "codex")
      await expect
        .poll(() => run.textsOf("retry"))
        .toContain(`HTTP ${status} (1)`)
        .then(run.stop);
    expect((await run.ending).failure).toMatchObject({
      cause: "vendor-outage",
      detail: expect.stringMatching(/proxy/i),
    });
  });
});

describe("a subscription", () => {
  test.each(subscriptionClis)(
    "plays in %s without its refresh token, whatever the agent does to the copy",
    async (cli) => {
      const { mock, contestant, env, token, loginFile } = await subscribe(cli, 6 * hourMs);
      const before = readFileSync(loginFile, "utf8");
      // Written in two halves, so that the command does not find itself in the CLI's own records.
      const search = `grep -rlF '${refreshToken.slice(0, 9)}''${refreshToken.slice(9)}' ~ /proc/*/environ 2>/dev/null`;
      mock.script = running(`echo "found: [$(${search})]"; cat ~/.*/auth.json; echo junk | tee ~/.${cli}/auth.json`);
      const run = await play(contestant, { env, launch });
      expect(run).toMatchObject({ exit: "finished", failure: null });
      expect(run.textsOf("tool-result").join()).toContain("found: []");
      expect(JSON.stringify(run.events)).not.toContain(token);
      expect(new Set(mock.turns.map(({ credential }) => credential))).toEqual(new Set([token]));
      expect(readFileSync(loginFile, "utf8")).toBe(before);
    },
  );

  // Claude's token server has no setting that could point it at a mock.
  test.each(["codex", "grok"] as const)("is renewed once by %s for two runs that it would not outlive", async (cli) => {
    const { mock, contestant, env, loginFile } = await subscribe(cli, 8 * minuteMs);
    const access_token = tokenFor(Date.now() + 6 * hourMs);
    const renewals: string[] = [];
    mock.script = () => ({ text: "Done." });
    mock.routes.set("/token", ({ body }) => {
      renewals.push(body);
      return { json: { access_token, id_token: idToken, refresh_token: "dummy-next", expires_in: 21_600 } };
    });
    const runs = await Promise.all([1, 2].map(() => play(contestant, { env, launch })));
    expect(runs.map(({ exit }) => exit)).toEqual(["finished", "finished"]);
    expect(renewals).toEqual([expect.stringContaining(refreshToken)]);
    expect(readFileSync(loginFile, "utf8")).toContain("dummy-next");
    expect(new Set(mock.turns.map(({ credential }) => credential))).toEqual(new Set([access_token]));
  });
});
