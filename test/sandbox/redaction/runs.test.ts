import { expect, test } from "vitest";
import { inBubblewrap } from "../../../src/sandbox/bubblewrap/spawn.js";
import { PlainReader } from "../../../src/sandbox/plain-reader.js";
import { Sandbox } from "../../../src/sandbox/sandbox.js";
import { bringToGate, contestantWith, play, recordedLaunch, runnerOptions, shell } from "../../support/runner.js";

const env = { KEY: "dummy-Qm3vX8rT1kLz9WbN4cHy7JdP2fGs6AeU", DEBUG: "1" };
const leaking = (script: string) => play(shell(script, { env: ["KEY", "DEBUG"] }), { env });

test("a key is removed from events, the answer, the failure and a bet", async () => {
  const run = await leaking(`echo "$KEY $DEBUG"; echo "bad $KEY" >&2
    bench bet --outcome "$KEY" --confidence 1 --rationale "see $KEY" --quote "$KEY" >/dev/null; exit 75`);
  expect(run.answer).toBe("[redacted] 1");
  expect(run.textsOf("stderr")).toEqual(["bad [redacted]"]);
  expect(run.failure?.detail).toMatch(/bad \[redacted\]$/);
  expect(run.requests).toEqual([
    { cmd: "bet", outcome: "[redacted]", confidence: 1, rationale: "see [redacted]", quote: "[redacted]" },
  ]);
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

test("a rival's key and an exchange key are removed too, also from what bench answers", async () => {
  const keys = { RIVALS: "dummy-rival-5Tg8Lq", EXCHANGE: "dummy-exchange-7Hn2Vx" };
  const rival = contestantWith({ key: "rival", env: ["RIVALS"], venueKeyEnv: "EXCHANGE" });
  const agent = shell(`echo ${keys.RIVALS} ${keys.EXCHANGE}; bench market | grep -c 7Hn2Vx`);
  const bench = async () => ({ ok: false as const, error: `401 for ${keys.EXCHANGE}` });
  const { answer } = await play(agent, { env: keys, contestants: [rival, agent], launch: { bench } });
  expect(answer).toBe("[redacted] [redacted]\n0");
});

test("a run that is under way is covered for old keys and new ones after the configuration changes", async () => {
  const older = await bringToGate(shell("echo $KEY dummy-newer-9Pz4", { env: ["KEY"] }), {
    env: { KEY: "dummy-older-3Rk6" },
  });
  await play(shell("true", { env: ["KEY"] }), { env: { KEY: "dummy-newer-9Pz4" } });
  older.start();
  expect((await older.ending).answer).toBe("[redacted] [redacted]");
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
