import { generateKeyPairSync } from "node:crypto";
import { expect, test, vi } from "vitest";
import { inBubblewrap } from "../../../src/sandbox/bubblewrap/spawn.js";
import { PlainReader } from "../../../src/sandbox/plain-reader.js";
import { Sandbox } from "../../../src/sandbox/sandbox.js";
import { bringToGate, play, recordedLaunch, runnerOptions, shell } from "../../support/runner.js";

const env = { KEY: "dummy-Qm3vX8rT1kLz9WbN4cHy7JdP2fGs6AeU", DEBUG: "1" };
const leaking = (script: string) => play(shell(script, { env: ["KEY", "DEBUG"] }), { env });

test("a key is removed from events and the failure, and the answer and a bet arrive as they were written", async () => {
  const run = await leaking(`echo "$KEY $DEBUG"; echo "bad $KEY" >&2
    bench bet --outcome "$KEY" --confidence 1 --rationale r >/dev/null; exit 75`);
  expect(run.textsOf("text")).toEqual(["[redacted] 1"]);
  expect(run.textsOf("stderr")).toEqual(["bad [redacted]"]);
  expect(run.failure?.detail).toMatch(/bad \[redacted\]$/);
  expect([run.answer, run.redact(run.answer)]).toEqual([`${env.KEY} 1`, "[redacted] 1"]);
  expect(run.requests).toEqual([{ cmd: "bet", outcome: env.KEY, confidence: 1, rationale: "r" }]);
});

test("an event comes with its raw text, by which the run is judged", async () => {
  const onEvent = vi.fn();
  await play(shell('echo "$KEY"', { env: ["KEY"] }), { env: { KEY: '{"forecasts":[]}' }, launch: { onEvent } });
  expect(onEvent.mock.calls).toEqual([[{ kind: "text", text: "[redacted]" }, '{"forecasts":[]}']]);
});

test("a key that is written a character at a time is removed", async () => {
  const run = await leaking('echo $KEY | while read -rN1 char; do printf %s "$char"; sleep 0.005; done');
  expect(run.events).toEqual([{ kind: "text", text: "[redacted]" }]);
});

test("a key that is wrapped, encoded or at the cut of a long line is removed", async () => {
  const run = await leaking("echo $KEY | fold -w 19; printf $KEY | base64; printf '%32758s%s\\n' '' $KEY");
  expect(run.textsOf("text").map((text) => text.trim())).toEqual([
    "[redacted]",
    "[redacted]",
    "[redacted]U=",
    "… (32796 characters in all)",
  ]);
});

test("a key is removed when the usual tools print it backwards or in hex", async () => {
  const run = await leaking(`perl -le 'print scalar reverse $ENV{KEY}; print unpack "H*", $ENV{KEY}'
    printf $KEY | od -An -tx1`);
  expect(run.textsOf("text").map((text) => text.trim())).toEqual(Array(5).fill("[redacted]"));
});

test("all that a run has of secrets.env is removed, but for a model that the roster names", async () => {
  const given = { MODE: "production", PORT: "4821", MY_MODEL: "public-1", OTHER: "production2" };
  const script = "echo $MODE $PORT $MY_MODEL; echo ungiven";
  const setup = { env: { ...given, KEPT: "ungiven" }, secretNames: [...Object.keys(given), "KEPT"] };
  const run = await play(shell(script, { env: Object.keys(given), model: "public-1" }), setup);
  expect(run.textsOf("text")).toEqual(["[redacted] [redacted] public-1", "ungiven"]);
});

test("a private key that is printed line by line is removed, and what follows it is not", async () => {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const lines = String(privateKey.export({ type: "pkcs8", format: "pem" }))
    .trim()
    .split("\n");
  const run = await play(shell(`echo '${lines.join("\n")}'; echo done`));
  expect(run.textsOf("text")).toEqual([lines[0], "[redacted]", "[redacted]", "[redacted]", lines[4], "done"]);
});

test("a guess at a rival's key, or at an exchange key that the run names and is not given, is left alone", async () => {
  const keys = { RIVALS: "dummy-rival-5Tg8Lq", EXCHANGE: "dummy-exchange-7Hn2Vx" };
  const guesses = `${keys.RIVALS} ${keys.EXCHANGE}`;
  const rival = shell("true", { key: "rival", env: ["RIVALS"], venueKeyEnv: "EXCHANGE" });
  const agent = shell(`echo ${guesses} $EXCHANGE`, { env: ["EXCHANGE"] });
  const setup = { env: keys, contestants: [rival, agent] };
  await play(rival, setup);
  const run = await play(agent, setup);
  expect([...run.textsOf("text"), run.redact(guesses)]).toEqual([guesses, guesses]);
});

test("a run keeps the secrets that it was given when the configuration changes, and gains none", async () => {
  const older = await bringToGate(shell("echo $KEY dummy-newer-9Pz4", { env: ["KEY"] }), {
    env: { KEY: "dummy-older-3Rk6" },
  });
  await play(shell("true", { env: ["KEY"] }), { env: { KEY: "dummy-newer-9Pz4" } });
  older.start();
  await older.ending;
  expect(older.textsOf("text")).toEqual(["[redacted] dummy-newer-9Pz4"]);
});

test("a program's own secret is removed from the model that it reports", async () => {
  const token = "dummy-login-8Yw1Nc";
  const reader = Object.assign(new PlainReader(), { model: () => `model-${token}` });
  const { launch, models } = recordedLaunch();
  const sandbox = new Sandbox(runnerOptions(), inBubblewrap(runnerOptions()));
  const run = await sandbox.launch({ argv: ["echo"], secrets: [token], reader }, launch);
  run.start();
  expect([(await run.ending).reportedModel, ...models]).toEqual(["model-[redacted]", "model-[redacted]"]);
});
