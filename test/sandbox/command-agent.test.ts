import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Contestant } from "../../src/contract/contestant.js";
import { openRunner } from "../../src/sandbox/open-runner.js";
import { contestantWith, play, runnerOptions, shell } from "../support/runner.js";
import { scratchDir } from "../support/scratch.js";

async function check(contestant: Contestant) {
  return openRunner(runnerOptions()).agent(contestant).check(1000, new AbortController().signal);
}

test("the prompt is on stdin and the answer on stdout, also by their names under /dev", async () => {
  const prompt = `Who wins, $(id) or 'é'?\n${"x".repeat(300_000)}`;
  const run = await play(shell("cat /dev/stdin > /dev/stdout; echo aside > /dev/stderr"), { launch: { prompt } });
  expect(run).toMatchObject({ exit: "finished", exitCode: 0, failure: null, answer: prompt, reportedModel: null });
  expect(run.textsOf("stderr")).toEqual(["aside"]);
});

test("arguments reach the program as they are", async () => {
  const { answer } = await play(contestantWith({ command: ["printf", "[%s]", "$HOME", "a b", "", "--help"] }));
  expect(answer).toBe("[$HOME][a b][][--help]");
});

test("BENCH_MODEL is the contestant's model, whatever the engine's environment holds, and is no secret", async () => {
  const contestant = shell('echo "$BENCH_MODEL"', { model: "Owl v2 $(id)", env: ["BENCH_MODEL"] });
  expect((await play(contestant, { env: { BENCH_MODEL: "other" } })).answer).toBe("Owl v2 $(id)");
});

test("exit 75 reports an outage, with the program's last complaint", async () => {
  const { failure } = await play(shell("echo 'API is down' >&2; exit 75"));
  expect(failure).toEqual({ cause: "vendor-outage", detail: expect.stringContaining("API is down"), resetsAtMs: null });
});

test.each([1, 126, 127, 137])("exit %i is the agent's own, whatever it prints", async (code) => {
  const words = "bwrap: setting up uid map: Permission denied. Not signed in. quota, usage limit, 429";
  const run = await play(shell(`echo '${words}' | tee /dev/stderr; exit ${code}`));
  expect(run).toMatchObject({ exit: "crashed", exitCode: code, failure: null });
});

test("the check finds a mounted program without running it", async () => {
  const dir = scratchDir();
  const command = [join(dir, "agent")];
  writeFileSync(join(dir, "agent"), "#!/bin/sh\nsleep 1000\n", { mode: 0o755 });
  expect(await check(contestantWith({ command, mounts: [dir] }))).toMatchObject({
    check: { name: "mine", ok: true },
    usage: null,
  });
  expect((await check(contestantWith({ command }))).check).toMatchObject({
    ok: false,
    cause: "sandbox",
    detail: `${command[0]} is not a program that the sandbox can see.`,
    remedy: expect.stringContaining("mounts"),
  });
});

test.each([
  ["an unknown name", { command: ["no-such-program"] }, "no-such-program"],
  ["a folder", { command: ["/usr"] }, "/usr is not"],
  ["a file that is not executable", { command: ["/etc/passwd"] }, "/etc/passwd is not"],
  ["a missing mount", { command: ["true"], mounts: ["/no/such/folder"] }, "/no/such/folder cannot be mounted"],
])("%s fails the check and the launch, and is never the agent's crash", async (_, fields, words) => {
  const failure = { cause: "sandbox", detail: expect.stringContaining(words) };
  expect((await check(contestantWith(fields))).check).toMatchObject({ ok: false, ...failure });
  await expect(play(contestantWith(fields))).rejects.toMatchObject({ failure });
});

test.each([
  ["#!/bin/sh\r\necho\r\n", "has Windows line endings"],
  ["#!/usr/bin/env bash\r\necho\r\n", "has Windows line endings"],
  ["#!/opt/venv/bin/python -u\n", "needs /opt/venv/bin/python, which the sandbox cannot see"],
  ["#! /usr/bin/env no-such-language\n", "needs no-such-language"],
  ["#!/usr/bin/env -S node --no-warnings\n", "is visible"],
  ["#!/usr/bin/env node\n", "is visible"],
])("the check of a script that starts %j says that it %s", async (script, words) => {
  const dir = scratchDir();
  writeFileSync(join(dir, "agent"), script, { mode: 0o755 });
  const { check: found } = await check(contestantWith({ command: [join(dir, "agent")], mounts: [dir] }));
  expect(found).toMatchObject({ ok: words === "is visible", detail: expect.stringContaining(words) });
});

test("the check names a variable that is not set", async () => {
  const { check: found } = await check(contestantWith({ command: ["true"], env: ["MY_KEY"] }));
  expect(found).toMatchObject({ ok: true, detail: expect.stringContaining("MY_KEY is not set") });
});
