import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { inBubblewrap } from "../../../src/sandbox/bubblewrap/spawn.js";
import { PlainReader } from "../../../src/sandbox/plain-reader.js";
import type { ProcessEnd } from "../../../src/sandbox/program.js";
import { Sandbox } from "../../../src/sandbox/sandbox.js";
import { markedSeconds, processesWith, until } from "../../support/processes.js";
import { bringToGate, play, recordedLaunch, runnerOptions, shell, start } from "../../support/runner.js";

const sandbox = new Sandbox(runnerOptions(), inBubblewrap(runnerOptions()));

test("nothing runs until the gate opens", async () => {
  const run = await bringToGate(shell("echo ran"));
  await sleep(200);
  expect(run.events).toEqual([]);
  run.start();
  expect(await run.ending).toMatchObject({ exit: "finished", answer: "ran" });
});

test("a run that is stopped at the gate never runs, even if it is started afterwards", async () => {
  const run = await bringToGate(shell("echo ran"));
  run.stop();
  run.start();
  expect(await run.ending).toMatchObject({ exit: "stopped", exitCode: null, failure: null, answer: "" });
  run.start();
});

test.each([0, 2, 6, 12, 20])("a stop %i ms into a launch is no failure and leaves nothing", async (delayMs) => {
  const seconds = markedSeconds();
  const signal = delayMs === 0 ? AbortSignal.abort() : AbortSignal.timeout(delayMs);
  expect(await play(shell(`sleep ${seconds}`), { launch: { signal } })).toMatchObject({
    exit: "stopped",
    failure: null,
  });
  await until(() => processesWith(seconds).length === 0);
});

test("a child that left its session dies with its parent, before the ending", async () => {
  const seconds = markedSeconds();
  const script = `setsid sh -c 'touch up; exec sleep ${seconds}' & until test -e up; do sleep 0.01; done`;
  expect((await play(shell(script))).exit).toBe("finished");
  expect(processesWith(seconds)).toEqual([]);
});

test("a stop ends a tree that ignores signals, and keeps an unfinished line", async () => {
  const seconds = markedSeconds();
  const run = await start(shell(`trap '' TERM INT HUP; setsid sleep ${seconds} & printf half; echo up >&2; wait`));
  await until(() => run.events.length > 0);
  run.stop();
  expect(await run.ending).toMatchObject({ exit: "stopped", exitCode: null, failure: null, answer: "half" });
  expect(processesWith(seconds)).toEqual([]);
});

test("an agent that kills all it can is to blame for its own end", async () => {
  expect(await play(shell("kill -9 1; kill -9 $$"))).toMatchObject({ exit: "crashed", failure: null });
});

test("a sandbox that is killed from outside is an infrastructure failure", async () => {
  const seconds = markedSeconds();
  const run = await start(shell(`echo up; sleep ${seconds}`));
  await until(() => run.events.length > 0);
  const bubblewrap = processesWith(seconds).find(({ line }) => line.includes("--args"));
  process.kill(bubblewrap?.pid ?? Number.NaN, "SIGKILL");
  expect((await run.ending).failure).toMatchObject({ cause: "sandbox", detail: expect.stringContaining("SIGKILL") });
  await until(() => processesWith(seconds).length === 0);
});

test("an event that the engine cannot take is the engine's failure", async () => {
  const onEvent = () => {
    throw new Error("disk full");
  };
  expect((await play(shell("echo hello"), { launch: { onEvent } })).failure).toMatchObject({ cause: "engine" });
});

test("a program that lingers after its result is ended, and its kept folder can still be read", async () => {
  let seen: unknown;
  class Reader extends PlainReader {
    override hasResult = () => true;
    override model = () => "model-1";
    override end(end: ProcessEnd, keptDir?: string | null) {
      seen = { stopped: end.stopped, log: readFileSync(join(keptDir ?? "", "day/log"), "utf8") };
      return super.end(end);
    }
  }
  const { launch, models } = recordedLaunch();
  const argv = ["sh", "-c", "cd; mkdir .cli/logs/day; mv .cli/login .cli/logs/day/log; echo one; echo two; sleep 100"];
  const files = [{ path: ".cli/login", content: "é" }];
  const run = await sandbox.launch({ argv, files, keptDir: ".cli/logs", reader: new Reader() }, launch);
  run.start();
  await run.ending;
  expect(seen).toEqual({ stopped: true, log: "é" });
  expect(models).toEqual(["model-1"]);
});

test("a short program's output and exit code are captured", async () => {
  const argv = ["sh", "-c", "echo $A; echo b >&2; exit 3"];
  const captured = await sandbox.capture({ argv, env: { A: "a" } }, new AbortController().signal);
  expect(captured).toEqual({ exitCode: 3, stdout: "a", stderr: "b" });
});
