import { expect, test } from "vitest";
import { deadLogin, keepListing, playRound, quietWorld } from "../../simulation/world/scenes.js";
import { day, hour, minute, World } from "../../simulation/world/world.js";

const year = 365 * day;

test.each([year, -year])("a jump of %i ms moves no deadline and loses no bet", async (errorMs) => {
  const world = quietWorld().start();
  await world.advance(1000);
  world.time.wallErrorMs = errorMs;
  await world.advance(10 * minute);
  expect(world.store.incidents.open()).toMatchObject([{ title: "The system clock cannot be trusted" }]);
  await world.advance(2 * hour);
  world.time.wallErrorMs = 0;
  await world.advance(3 * day);
  expect(world.store.rounds.get(1)).toMatchObject({ state: "resolved", entries: [{ bet: { decidedMs: 10_000 } }, {}] });
  expect(world.store.rounds.all().length).toBeGreaterThan(5);
  expect(world.store.incidents.open()).toEqual([]);
});

test("a start on a clock that is far ahead gives up on no market", async () => {
  const world = quietWorld();
  await playRound(world);
  world.time.wallErrorMs = year;
  await world.start().advance(day);
  expect(world.store.rounds.get(1).state).toBe("awaiting_resolution");
});

test("what was dated by a clock that ran ahead holds up neither rounds, publishing nor the count of missed days", async () => {
  const world = keepListing(new World());
  world.agents.scripts.set("ann", (turn) => turn.sleep(5000).then(() => ({ exit: "crashed", failure: deadLogin })));
  await world.start().advance(1000);
  world.outside.isSiteDown = true;
  world.time.wallErrorMs = year;
  await world.advance(hour);
  world.agents.scripts.clear();
  world.outside.isSiteDown = false;
  world.time.wallErrorMs = 0;
  await world.advance(2 * hour);
  expect(world.store.rounds.all().map(({ state }) => state)).toEqual(["void", "awaiting_resolution"]);
  expect(world.outside.published).toHaveLength(1);

  world.kill();
  await world.advance(day);
  await world.start().advance(minute);
  expect(world.store.incidents.newest(1)[0]?.title).toBe("No sweep on 2026-10-12");
});

test("after a leap of days nothing starts, even across a restart, until the operator vouches for the clock", async () => {
  const world = new World().start();
  await world.advance(minute);
  world.time.wallErrorMs = 3 * day;
  world.list("far", { closesAtMs: world.time.trueMs + 9 * day });
  await world.advance(hour);
  await world.start().advance(hour);
  expect(world.store.rounds.all()).toEqual([]);
  expect(world.store.incidents.open()[0]?.evidence).toContain("run `pitboss resume`");
  await world.operations.resume();
  await world.advance(minute);
  expect(world.store.rounds.all()).toHaveLength(1);
});
