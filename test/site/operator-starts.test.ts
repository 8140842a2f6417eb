import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { verify } from "../../src/engine/verify/verify.js";
import { roundPath, sweepPath } from "../../src/site/paths.js";
import { playRound, playSweep, quietWorld } from "../simulation/world/scenes.js";
import { hour } from "../simulation/world/world.js";
import { scratchDir } from "../support/scratch.js";

async function exported(world) {
  const dir = scratchDir();
  await world.operations.exportSite({ dir, pages: true });
  const isMarked = (path: string) => readFileSync(join(dir, path), "utf8").includes("The operator started this");
  return { dir, isMarked };
}

test("the pages of the operator's play say so, and `verify` misses a start that leaves the audit log", async () => {
  const world = quietWorld();
  await playRound(world, "a");
  await playRound(world, "b", "summoned");
  const { date } = await playSweep(world);
  await world.start().advance(12 * hour);
  const { dir, isMarked } = await exported(world);
  expect([roundPath(1), roundPath(2), roundPath(3), sweepPath(date)].map(isMarked)).toEqual([true, true, false, true]);

  const findings = async () => (await verify(dir, { nowMs: world.time.trueMs })).discrepancies.join();
  expect(await findings()).toBe("");
  const path = join(dir, "data/audit.json");
  writeFileSync(path, readFileSync(path, "utf8").replace(/"operator"/, '"engine"'));
  expect(await findings()).toMatch(/audit/);
});

test("a sweep that the schedule began afresh is not the operator's", async () => {
  const world = quietWorld();
  const { date } = await world.during(world.operations.startSweep({ wait: false }));
  world.kill();
  await world.start().advance(12 * hour);
  expect((await exported(world)).isMarked(sweepPath(date))).toBe(false);
});
