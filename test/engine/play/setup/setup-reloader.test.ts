import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { homeAt } from "../../../../src/engine/base/home.js";
import { loadSettings, requireTablesOfPlay } from "../../../../src/engine/config/load-settings.js";
import { playRound, quietWorld } from "../../../simulation/world/scenes.js";
import { hour, minute, type World } from "../../../simulation/world/world.js";
import { scratchDir } from "../../../support/scratch.js";

const venue = '[venue]\nurl = "http://127.0.0.1:1"\n';
const ann = '[contestants.ann]\ncli = "claude"\nmodel = "ann-1"\n';
const bob = '[contestants.bob]\ncli = "claude"\nmodel = "bob-1"\n';
const keys = (world: World) => world.store.roster.current().map(({ key }) => key);

/** A paused engine that has played a round, and reads a real pitboss.toml. */
async function worldWithFile(text: string) {
  const home = homeAt(scratchDir());
  const world = quietWorld();
  world.readSettings = () => requireTablesOfPlay(loadSettings(home, {}));
  const write = (content: string) => writeFileSync(home.configFile, content);
  write(text);
  await playRound(world.open());
  await world.operations.pause();
  await world.start().advance(1000);
  const save = (content: string) => {
    write(content);
    return world.operations.rules();
  };
  return { world, save };
}

test.each([
  ["empty", "", "[contestants]"],
  ["cut off before its contestants", venue, "[contestants]"],
  ["without its venue", ann + bob, "[venue]"],
])("a file that is %s is a wrong file, also at a start", async (_, text, table) => {
  const { world, save } = await worldWithFile(venue + ann + bob);
  await save(text);
  await world.advance(hour);
  expect(world.store.incidents.open()[0]?.evidence).toContain(`has no ${table} table`);
  expect(() => world.open()).toThrow(`has no ${table} table`);
  expect([keys(world), world.store.history.changes()]).toEqual([["ann", "bob"], []]);
});

test.each([
  ["before a contestant", venue + ann],
  ["inside a contestant", `${venue}${ann}[contestants.bob]\ncli = "claude"\n`],
])("a file that is cut off %s for four seconds changes nothing", async (_, text) => {
  const { world, save } = await worldWithFile(venue + ann + bob);
  await save(text);
  await world.advance(4000);
  await save(venue + ann + bob);
  await world.advance(hour);
  expect([world.store.history.changes(), world.store.duels.all(), world.store.incidents.all()]).toEqual([[], [], []]);
});

test("a contestant leaves once the file has been steady for a minute, and joins when it plays", async () => {
  const { world, save } = await worldWithFile(venue + ann + bob);
  await save(venue + bob);
  await world.advance(minute - 1000);
  expect(keys(world)).toEqual(["ann", "bob"]);
  await expect(world.operations.amend({ reason: "Why not." })).rejects.toThrow(/removes ann.*unchanged for a minute/);
  await world.advance(2000);
  expect(keys(world)).toEqual(["bob"]);
  await save(venue + bob + ann);
  expect(keys(world)).toEqual(["bob"]);
  await playRound(world, "b");
  expect(keys(world)).toEqual(["bob", "ann"]);
});

test("without `seasons` a home is in pre-season, and a season that has begun stays", async () => {
  const fresh = await worldWithFile(venue + ann);
  expect(fresh.world.store.rounds.get(1).season).toBeNull();
  const { world, save } = await worldWithFile(`seasons = [2026-10-01]
${venue}${ann}`);
  expect(await save(venue + ann)).toMatchObject({ seasons: ["2026-10-01"], pendingAmendments: [] });
  expect(world.store.history.changes()).toEqual([]);
});
