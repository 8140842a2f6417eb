import { appendFileSync, cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { quietWorld } from "../simulation/world/scenes.js";
import { hour } from "../simulation/world/world.js";
import { scratchDir } from "../support/scratch.js";
import { commandsOn, replayHome } from "./replay-home.js";

async function backedUpHome() {
  const [site, archive, copyDir] = [scratchDir(), join(scratchDir(), "a.tar.gz"), join(scratchDir(), "copy")];
  const original = replayHome({ toml: `rules.rounds_per_day = 0\npublish.dir = "${site}"` });
  await original.run("round", "1", "--kind", "summoned");
  await original.run("backup", archive);
  const copy = commandsOn(copyDir);
  onTestFinished(() => copy.run("stop"));
  const headOf = (dir = site) => JSON.parse(readFileSync(join(dir, "data/ledger.json"), "utf8")).head.seq;
  return { original, copy, site, archive, headOf };
}

test("a drill publishes nothing, says so on every face, and leaves the site to the original", async () => {
  const { original, copy, site, archive, headOf } = await backedUpHome();
  const [head, clone, own] = [headOf(), scratchDir(), scratchDir()];
  cpSync(site, clone, { recursive: true });
  expect((await copy.run("restore", archive)).stdout).toMatch(/publishes nothing.*--take-over/s);
  expect((await copy.run("resume")).stdout).toContain("--take-over");
  await copy.run("sweep");
  expect((await copy.json("sweeps"))[0].seal.publishedAtMs).toBeNull();
  for (const dir of [site, join(site, "inner"), clone]) {
    expect((await copy.run("export", "--out", dir)).stderr).toContain("restored copy");
  }
  expect((await copy.run("export")).stderr).toContain("restored copy");
  expect([headOf(), headOf(clone)]).toEqual([head, head]);
  for (const _ of ["first", "again"]) expect((await copy.run("export", "--out", own)).exitCode).toBe(0);

  for (const face of ["status", "digest", "doctor"]) {
    expect((await copy.run(face)).stdout).toMatch(/restored copy publishes nothing.*restore --take-over/s);
  }
  expect((await copy.run("metrics")).stdout).toContain("pitboss_restored_copy 1");
  expect(await original.run("sweep")).toMatchObject({ exitCode: 0 });
  expect(headOf()).toBeGreaterThan(head);
});

test.each([
  ["as it is restored", (archive) => [["restore", archive, "--take-over"], ["resume"]]],
  [
    "later",
    (archive) => [
      ["restore", archive],
      ["restore", "--take-over"],
    ],
  ],
  [
    "by the same command, under a running engine",
    (archive) => [["restore", archive], ["run", "--background"], ["restore", archive, "--take-over"], ["stop"]],
  ],
])("a copy takes over %s, and publishes", async (_, commands) => {
  const { copy, archive, headOf } = await backedUpHome();
  const head = headOf();
  for (const command of commands(archive)) expect((await copy.run(...command)).exitCode).toBe(0);
  expect(headOf()).toBeGreaterThan(head);
  expect(await copy.json("status")).toMatchObject({ restoredCopy: false, warnings: [] });
});

test("--take-over changes nothing where there is no copy, or a copy of another file", async () => {
  const { original, copy, archive } = await backedUpHome();
  expect((await original.run("restore", "--take-over")).stderr).toContain("not a restored copy");
  const missing = join(scratchDir(), "home");
  expect((await commandsOn(missing).run("restore", "--take-over")).stderr).toContain("holds no restored home");
  expect(existsSync(missing)).toBe(false);
  expect((await copy.run("restore")).exitCode).toBe(2);
  await copy.run("restore", archive);
  appendFileSync(archive, "\0");
  expect((await copy.run("restore", archive, "--take-over")).stderr).toContain("not empty");
  expect((await copy.json("status")).restoredCopy).toBe(true);
});

test("a copy sends no heartbeat until it takes over", async () => {
  const world = quietWorld();
  world.config = { ...world.config, alerts: { ...world.config.alerts, heartbeat: ["ping"] } };
  world.store.facts.set("restoredCopy", { seq: 0, archiveId: "" });
  await world.start().advance(hour);
  expect(world.outside.heartbeatsMs).toEqual([]);
  await world.operations.takeOver();
  await world.advance(hour);
  expect(world.outside.heartbeatsMs).not.toEqual([]);
});

test("a copy that the site has left behind passes doctor as a drill, and may not take over", async () => {
  const { original, copy, site, archive } = await backedUpHome();
  await copy.run("restore", archive);
  await original.run("sweep");
  expect((await copy.json("doctor")).checks.find(({ name }) => name === "publish").ok).toBe(true);
  const stderr = expect.stringContaining(`--catch-up ${site}`);
  expect(await copy.run("restore", "--take-over")).toMatchObject({ exitCode: 1, stderr });
  expect((await copy.json("status")).restoredCopy).toBe(true);

  const inSite = join(site, "transcripts/backup.tar.gz");
  expect((await original.run("backup", inSite)).stderr).toContain("would publish the backup");
  expect(existsSync(inSite)).toBe(false);
});
