import { copyFileSync, existsSync, readdirSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkStore } from "../../src/engine/store/check-store.js";
import { connectToWrite } from "../../src/engine/store/connect.js";
import { lockFile } from "../../src/engine/store/lock.js";
import { eventually, until } from "../support/processes.js";
import { scratchDir } from "../support/scratch.js";
import { replayHome } from "./replay-home.js";

const failure = (text) => ({ exitCode: 1, stderr: expect.stringContaining(text) });

async function pausedEngine(options = {}) {
  const fixture = replayHome(options);
  await fixture.run("pause");
  const engine = fixture.run("run");
  onTestFinished(() => void engine.kill("SIGKILL"));
  await until(() => existsSync(fixture.home.socketFile));
  // The socket is there before the engine has finished starting.
  expect((await fixture.json("status")).engine).toBe("running");
  return { ...fixture, engine };
}

test("the lock, the socket and the programs are put back, and there is never a second engine", async () => {
  const { home, run, json, engine } = await pausedEngine();
  rmSync(home.lockFile);
  expect(await run("run")).toMatchObject(failure("already running"));
  await until(() => existsSync(home.lockFile));
  for (const path of [home.lockFile, home.socketFile, home.programsDir]) rmSync(path, { recursive: true });
  expect(await run("run")).toMatchObject(failure("already running"));

  writeFileSync(join(home.programsDir, "bench.cjs"), "");
  expect((await run("round", "1")).stdout).toContain("They are rested.");
  expect(await json("status")).toMatchObject({ pid: engine.pid, openIncidents: [] });

  rmSync(home.socketFile);
  expect(await json("stop")).toEqual({ wasRunning: true });
  expect((await engine).exitCode).toBe(0);
});

test("a file that cannot be put back holds play until it can", async () => {
  const { home, run, json, engine } = await pausedEngine();
  engine.kill("SIGSTOP");
  rmSync(home.programsDir, { recursive: true });
  writeFileSync(home.programsDir, "");
  engine.kill("SIGCONT");
  expect(await run("round", "1")).toMatchObject(failure("programs/ was deleted or replaced, and cannot be put back"));
  rmSync(home.programsDir);
  expect((await json("status")).openIncidents).toEqual([]);
});

test("an engine whose lock another process has taken stops, and writes nothing more", async () => {
  const { home, json, engine } = await pausedEngine();
  const otherLock = join(home.dir, "other.lock");
  const unlock = lockFile(otherLock);
  renameSync(otherLock, home.lockFile);
  const ended = await engine;
  unlock();
  expect(ended).toMatchObject(failure("another engine has taken it"));
  expect(await json("incidents")).toEqual([]);
});

function replaceStore({ storeFile }) {
  const other = join(scratchDir(), "other.db");
  connectToWrite(other, "").close();
  renameSync(other, storeFile);
}

test.each([
  ["pitboss.db was deleted", (home) => rmSync(home.storeFile)],
  ["pitboss.db was replaced", replaceStore],
  ["pitboss.db-wal was deleted", (home) => rmSync(`${home.storeFile}-wal`)],
])("after %s, play is held, and the saved store has the whole record", async (loss, lose) => {
  const { home, run, json, engine } = await pausedEngine();
  await run("round", "1");
  lose(home);
  const { openIncidents, holds } = await json("status");
  expect(openIncidents).toMatchObject([{ evidence: expect.stringContaining(loss) }]);
  expect([holds.round[0].name, holds.sweep[0].name]).toEqual(["home-files", "home-files"]);
  expect(await run("round", "2", "--kind", "summoned")).toMatchObject(failure(loss));
  expect(await run("export", "--out", scratchDir())).toMatchObject(failure(loss));
  await run("veto", "2", "--reason", "Made after the loss.");
  await run("stop");
  expect((await engine).exitCode).toBe(0);
  expect(existsSync(`${home.storeFile}-wal`)).toBe(false);
  if (loss.includes("replaced")) expect(await json("rounds")).toEqual([]);

  const [saved] = readdirSync(home.backupsDir).map((name) => join(home.backupsDir, name));
  expect(openIncidents[0].evidence).toContain(saved);
  checkStore(saved);
  copyFileSync(saved, home.storeFile);
  expect((await json("pause")).openIncidents).toEqual([]);
  expect(await json("rounds")).toMatchObject([{ id: 1, state: "awaiting_resolution" }]);
  expect(await json("audit")).toContainEqual(expect.objectContaining({ reason: "Made after the loss." }));
});

test("deleting the whole home voids the live round, and the store is saved even if the engine is then killed", async () => {
  const { home, run, json, engine } = await pausedEngine({ held: true });
  const round = run("round", "1");
  await eventually(async () => expect((await json("status")).runningRounds).toEqual([1]));
  const config = join(scratchDir(), "pitboss.toml");
  copyFileSync(home.configFile, config);
  engine.kill("SIGSTOP");
  rmSync(home.dir, { recursive: true });
  engine.kill("SIGCONT");
  await round;
  await json("status");
  engine.kill("SIGKILL");
  await engine;

  const saved = readdirSync(home.backupsDir).find((name) => name.endsWith(".db"));
  copyFileSync(join(home.backupsDir, saved), home.storeFile);
  copyFileSync(config, home.configFile);
  expect(await json("rounds", "1")).toMatchObject({
    void: { cause: "engine", reason: expect.stringContaining("lost its store") },
  });
});

test("a store that is cut to nothing under the engine holds play, and fails the next check", async () => {
  const { home, run, json } = await pausedEngine();
  truncateSync(home.storeFile);
  const status = await run("status");
  expect(status.exitCode).toBe(1);
  expect(status.stdout + status.stderr).toMatch(/cut to 0 bytes|is damaged|deleted or replaced/);
  expect((await run("round", "1")).exitCode).toBe(1);
  await run("stop");
  expect((await json("doctor")).checks.at(-1)).toMatchObject({ name: "store", ok: false });
});
