// Nothing that a child process does, or fails to do, makes the sandbox wait for ever. The timers here are fake.
import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { serveBench } from "../../src/sandbox/bench/server.js";
import { PlainReader } from "../../src/sandbox/plain-reader.js";
import { Redactor } from "../../src/sandbox/redaction/redactor.js";
import { supervise } from "../../src/sandbox/run/supervise.js";
import { unpackOnce } from "../../src/sandbox/vendors/shared/install/unpack.js";
import { lockFolder } from "../../src/sandbox/vendors/shared/logins/folder-lock.js";
import { runRenewal } from "../../src/sandbox/vendors/shared/logins/run-renewal.js";
import { markedSeconds, processesWith } from "../support/processes.js";
import { play, recordedLaunch, shell, start } from "../support/runner.js";
import { scratchDir } from "../support/scratch.js";
import { put, standIn } from "./vendors/stand-in.js";

const { signal } = new AbortController();

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }));
afterEach(() => void vi.useRealTimers());

/** Vitest's own polling would move the fake timers. */
async function until(condition: () => unknown) {
  while (!condition()) await sleep(10);
}

/** Lets that much fake time pass, and gives the work's result or its error's message. */
async function after(seconds: number, work: Promise<unknown>) {
  const settled = work.catch((error) => error.message);
  await until(() => vi.getTimerCount() > 0);
  await vi.advanceTimersByTimeAsync(seconds * 1000);
  return settled;
}

/** A program that ignores SIGTERM and hangs, with a child that does the same. */
function hanging(name: string) {
  const [dir, seconds] = [scratchDir(), markedSeconds()];
  const program = put(join(dir, name), `#!/bin/sh\ntrap '' TERM\n/bin/sleep ${seconds} &\n: >${dir}/up\nwait`);
  onTestFinished(() => {
    for (const { pid } of processesWith(seconds)) process.kill(pid, "SIGKILL");
  });
  const isUp = () => existsSync(join(dir, "up")) && processesWith(seconds).length > 0;
  return { dir, program, isUp, isGone: () => processesWith(seconds).length === 0 };
}

test("a run is stopped even if its bubblewrap has been suspended", async () => {
  const seconds = markedSeconds();
  const run = await start(shell(`echo up; sleep ${seconds}`));
  await until(() => run.events.length > 0);
  process.kill(processesWith(seconds).find(({ line }) => line.includes("--args"))?.pid ?? Number.NaN, "SIGSTOP");
  run.stop();
  expect(await run.ending).toMatchObject({ exit: "stopped", failure: null });
});

test("a tree that survives its kill ends the run as a failure of the sandbox", async () => {
  const release = vi.fn();
  const streams = { stdout: new PassThrough().end(), stderr: new PassThrough().end() };
  const inert = { start() {}, kill() {}, inspect: () => [], dead: new Promise<never>(() => {}) };
  const { launch, stop } = recordedLaunch({ bench: null });
  const tree = { ...streams, ...inert, benchSocket: "", keptDir: null, release };
  const run = await supervise(tree, new PlainReader(), launch, new Redactor([]));
  stop();
  expect(await after(30, run.ending)).toMatchObject({
    failure: { cause: "sandbox", detail: "The sandbox was still running 30 s after it was killed." },
  });
  expect(release).toHaveBeenCalled();
});

test("a bubblewrap that never gets ready fails the launch, even if a stray child keeps its pipes open", async () => {
  const { dir, program, isUp } = hanging("stray");
  put(join(dir, "bwrap"), `#!/bin/sh\nPATH=${process.env.PATH} exec setsid --wait ${program}`);
  const playing = play(shell("true"), { env: { PATH: dir } });
  await until(isUp);
  expect(await after(30, playing)).toBe("The sandbox was not ready in 30 s.");
});

test("a bench request that is never finished does not hold up the ending", async () => {
  const path = join(scratchDir(), "socket");
  const server = await serveBench(path, async () => ({ ok: true, result: null }), vi.fn());
  const caller = connect(path).on("error", () => {});
  const trickle = setInterval(() => caller.write(" "), 50);
  onTestFinished(() => clearInterval(trickle));
  await once(caller, "connect");
  const hungUp = new Promise((resolve) => caller.resume().once("close", resolve));
  await after(10, server.close());
  await hungUp;
});

test("a flock that hangs fails the lock", async () => {
  const { dir, isUp } = hanging("flock");
  const locking = lockFolder(dir, { mode: "shared", waitMs: 0, env: { PATH: dir }, signal });
  await until(isUp);
  expect(await after(10, locking)).toMatch(/Cannot lock .* did not finish/);
});

test("a renewal that hangs is killed, with its children", async () => {
  const { program, isUp, isGone } = hanging("cli");
  const renewing = runRenewal(program, { args: [] }, {});
  await until(isUp);
  expect(await after(35, renewing)).toMatch(/timed out$/);
  await until(isGone);
});

test("an archive that cannot be read to its end fails the launch", async () => {
  const home = scratchDir();
  const archive = join(home, "cli.br");
  await execa("mkfifo", [archive]);
  expect(await after(60, unpackOnce(archive, "cli", { HOME: home }))).toMatch(/took over 60 s/);
  // This frees the thread that still waits to open it.
  await writeFile(archive, "");
});

test("a login that is a named pipe is refused, not read", async () => {
  const { contestant, env, home } = standIn("codex", "");
  const file = put(join(home, ".codex/auth.json"), "");
  rmSync(file);
  await execa("mkfifo", [file]);
  await expect(play(contestant, { env })).rejects.toThrow("is not a regular file");
});
