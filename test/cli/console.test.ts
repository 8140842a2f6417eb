import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { lockFile } from "../../src/engine/store/lock.js";
import { pitbossProgram } from "../support/pitboss.js";
import { eventually, processesWith, until } from "../support/processes.js";
import { scratchDir } from "../support/scratch.js";
import { Tmux } from "../support/tmux.js";
import { replayHome } from "./replay-home.js";

const program = `node ${pitbossProgram}`;

async function openTerminal() {
  const dir = scratchDir();
  const terminal = await Tmux.open(dir, 160, 40);
  onTestFinished(() => terminal.hangUp());
  const temporaryHomes = () => readdirSync(dir).filter((name) => name.startsWith("pitboss-rehearsal-"));
  return { terminal, dir, temporaryHomes };
}

test("--read-only shows the store and starts no engine, while plain pitboss starts one and leaves it running", async () => {
  const { home, run } = replayHome();
  await run("pause");
  const { terminal } = await openTerminal();
  await terminal.run(`${program} --home ${home.dir} --read-only`);
  await terminal.sees("REHEARSAL");
  await terminal.press("q");
  await terminal.sees("No engine is running.");
  expect(existsSync(home.socketFile)).toBe(false);

  await terminal.run(`${program} --home ${home.dir}`);
  await terminal.sees("REHEARSAL");
  await terminal.press("q");
  await terminal.sees("The engine keeps running.");
  await terminal.hangUp();
  expect((await run("status")).exitCode).toBe(0);
});

test("with no engine, keys work while a report hangs, and leaving ends its process", async () => {
  const { home, run } = replayHome();
  await run("sweep");
  // The index cannot be built meanwhile, so the console keeps asking.
  mkdirSync(home.cacheDir, { recursive: true });
  onTestFinished(lockFile(join(home.cacheDir, "search.lock")));
  const { terminal, dir } = await openTerminal();
  await terminal.run(`sh -c 'echo $$ > ~/pid; exec ${program} --home ${home.dir} --read-only'`);
  await terminal.sees("REHEARSAL");
  const consolePid = Number(readFileSync(join(dir, "pid"), "utf8"));
  const jobPids = () => processesWith("pitboss-job").map(({ pid }) => pid);
  await terminal.press("S");
  const jobPid = await eventually(() => {
    const children = readFileSync(`/proc/${consolePid}/task/${consolePid}/children`, "utf8").split(" ").map(Number);
    const pid = jobPids().find((each) => children.includes(each));
    expect(pid).toBeDefined();
    process.kill(pid, "SIGSTOP");
    return pid;
  });
  await terminal.press("?");
  await terminal.sees("Next or previous view");
  await terminal.press("q");
  await terminal.sees("No engine is running.");
  await until(() => !jobPids().includes(jobPid));
});

test("without a terminal, the console of a configured home is refused and starts nothing", async () => {
  const { home, run } = replayHome();
  expect(await run()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("needs a terminal") });
  expect(existsSync(home.storeFile)).toBe(false);
});

test("a killed rehearsal console takes its engine and its temporary home with it", async () => {
  const { terminal, dir, temporaryHomes } = await openTerminal();
  await terminal.run(`sh -c 'echo $$ > ~/pid; exec ${program} rehearse'`);
  await terminal.sees("Favourite");
  const homeDir = join(dir, temporaryHomes()[0]);
  expect(processesWith(homeDir)).not.toEqual([]);

  process.kill(Number(readFileSync(join(dir, "pid"), "utf8")), "SIGKILL");
  await until(() => processesWith(homeDir).length === 0);
  expect(temporaryHomes()).toEqual([]);
});

test("a newcomer without a working bubblewrap rehearses under a banner, and is pointed to init", async () => {
  const { terminal, dir, temporaryHomes } = await openTerminal();
  const denied = "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n";
  writeFileSync(join(dir, "bwrap"), denied, { mode: 0o755 });
  await terminal.run(`PATH=${dir}:$PATH ${program}`);
  await terminal.sees(/UNCONFINED.*Favourite/s);
  await terminal.press("q");
  await terminal.sees(/nothing of it is kept.*pitboss init/s);
  expect(temporaryHomes()).toEqual([]);
});

test("a stalled terminal does not hold up `pitboss run`, and closing it stops the engine", async () => {
  const { home, run, json } = replayHome();
  await run("pause");
  const { terminal } = await openTerminal();
  await terminal.run(`${program} run --home ${home.dir}`);
  await terminal.sees("engine started");
  await terminal.press("C-s");
  expect(await json("round", "1")).toMatchObject({ state: "awaiting_resolution" });
  expect(await terminal.screen()).not.toContain("round 1");
  await terminal.press("C-q");
  await terminal.sees("round 1 ended");
  await terminal.hangUp();
  await until(() => readFileSync(join(home.logsDir, "engine.log"), "utf8").includes("engine stopped"));
});
