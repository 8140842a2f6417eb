import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkStore } from "../../src/engine/store/check-store.js";
import { connectToWrite } from "../../src/engine/store/connect.js";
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

test.each(["lockFile", "socketFile", "programsDir"])(
  "an engine that loses its %s alerts, exits, and starts again",
  async (name) => {
    const alerts = join(scratchDir(), "alerts");
    const { home, run, json, engine } = await pausedEngine({ toml: `alerts.command = ["tee", "-a", "${alerts}"]` });
    rmSync(home[name], { recursive: true });
    expect(await engine).toMatchObject(failure("was deleted or replaced"));
    expect(readFileSync(alerts, "utf8")).toContain("The engine's files were deleted or replaced");
    expect(await json("incidents")).toMatchObject([{ evidence: expect.stringContaining(home[name]) }]);
    expect((await run("round", "1")).stdout).toContain("They are rested.");
  },
);

test("an engine that cannot examine one of its files stops with an incident", async () => {
  const { home, json, engine } = await pausedEngine();
  const [program, loop] = [join(home.programsDir, "bench.cjs"), join(home.programsDir, "loop")];
  symlinkSync(program, loop);
  renameSync(loop, program);
  expect(await engine).toMatchObject(failure("was deleted or replaced"));
  expect(await json("incidents")).toMatchObject([{ evidence: expect.stringContaining(program) }]);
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
])("after %s, the engine exits, and the saved store has the whole record", async (loss, lose) => {
  const { home, run, json, engine } = await pausedEngine();
  await run("round", "1");
  lose(home);
  const ended = await engine;
  expect(ended).toMatchObject(failure(loss));
  expect(existsSync(`${home.storeFile}-wal`)).toBe(false);
  if (loss.includes("replaced")) expect(await json("rounds")).toEqual([]);

  const [saved] = readdirSync(home.backupsDir).map((name) => join(home.backupsDir, name));
  expect(ended.stderr).toContain(saved);
  checkStore(saved);
  copyFileSync(saved, home.storeFile);
  expect((await json("pause")).openIncidents).toEqual([]);
  expect(await json("rounds")).toMatchObject([{ id: 1, state: "awaiting_resolution" }]);
  expect(await json("incidents")).toMatchObject([{ evidence: expect.stringContaining(loss) }]);
});

test("deleting the whole home voids the live round, and the store is saved", async () => {
  const { home, run, json, engine } = await pausedEngine({ held: true });
  const round = run("round", "1");
  await eventually(async () => expect((await json("status")).runningRounds).toEqual([1]));
  const config = join(scratchDir(), "pitboss.toml");
  copyFileSync(home.configFile, config);
  engine.kill("SIGSTOP");
  rmSync(home.dir, { recursive: true });
  engine.kill("SIGCONT");
  await round;
  await engine;

  const saved = readdirSync(home.backupsDir).find((name) => name.endsWith(".db"));
  copyFileSync(join(home.backupsDir, saved), home.storeFile);
  copyFileSync(config, home.configFile);
  expect(await json("rounds", "1")).toMatchObject({
    void: { cause: "engine", reason: expect.stringContaining("lost its files") },
  });
});

test("a store that is cut to nothing under the engine stops it, and fails the next check", async () => {
  const { home, json, engine } = await pausedEngine();
  truncateSync(home.storeFile);
  expect(await engine).toMatchObject(failure("was cut to 0 bytes"));
  expect((await json("doctor")).checks.at(-1)).toMatchObject({ name: "store", ok: false });
});
