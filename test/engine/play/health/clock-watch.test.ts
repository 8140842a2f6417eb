import { expect, test } from "vitest";
import { deadLogin, keepListing, playRound, playSweep, quietWorld } from "../../../simulation/world/scenes.js";
import { day, hour, minute, World } from "../../../simulation/world/world.js";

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
  // The void, and the end of the next round.
  expect(world.outside.published).toHaveLength(2);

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

function worldWithExchangeTime(errorMs: number) {
  const world = keepListing(new World({ start: "2026-10-12T07:00:00Z", rules: { max_days_to_close: 365 } }));
  world.list("far", { closesAtMs: world.time.trueMs + 40 * day });
  world.exchange.tellsTime = true;
  world.time.wallErrorMs = errorMs;
  return world;
}

test.each([30 * day, 11 * minute, -11 * minute])(
  "a start %i ms from the exchange's time records nothing, and play begins once the clock is right",
  async (errorMs) => {
    const world = worldWithExchangeTime(errorMs);
    await world.start().advance(hour);
    await expect(playRound(world, "far")).rejects.toThrow(/minutes (ahead of|behind) the exchange's/);
    expect([world.store.rounds.all(), world.store.sweeps.all(), world.outside.published]).toEqual([[], [], []]);
    expect(world.store.incidents.all()).toMatchObject([{ title: "The system clock cannot be trusted" }]);

    world.time.wallErrorMs = 0;
    await world.start().advance(minute);
    expect(world.store.seals.last()?.date).toBe("2026-10-12");
    expect(world.store.incidents.open()).toEqual([]);
  },
);

test("nine minutes from the exchange's time hold nothing", async () => {
  const world = worldWithExchangeTime(9 * minute);
  await world.start().advance(minute);
  expect(world.store.seals.last()?.date).toBe("2026-10-12");
});

test.each([true, false])(
  "resuming overrides the exchange's time, for that gap alone (engine: %s)",
  async (isRunning) => {
    const world = worldWithExchangeTime(hour);
    await world.start().advance(minute);
    await (isRunning ? world : world.open()).operations.resume();
    await world.start().advance(minute);
    expect(world.store.seals.last()?.date).toBe("2026-10-12");
    expect(world.store.incidents.all()).toMatchObject([{ closedAtMs: expect.any(Number) }]);

    world.time.wallErrorMs = 5 * hour;
    await world.start().advance(minute);
    expect(world.store.incidents.open()).toHaveLength(1);
  },
);

test("a play that is dated ahead holds up no settlement, and resuming lets rounds go on", async () => {
  const world = worldWithExchangeTime(0);
  world.exchange.tellsTime = false;
  await playRound(world.open(), "m0");
  world.time.wallErrorMs = 30 * day;
  await playRound(world.open(), "far");
  world.time.wallErrorMs = 0;
  await world.start().advance(3 * day);
  expect(world.store.rounds.get(1).status.result?.resolvedAtMs).toBe(Date.parse("2026-10-14T08:00:00Z"));
  expect(world.store.rounds.all()).toHaveLength(2);

  await world.operations.resume();
  await world.advance(minute);
  expect(world.store.rounds.all().length).toBeGreaterThan(2);
  expect(world.store.incidents.open()).toEqual([]);
});

test.each([false, true])(
  "a clock that is a year behind dates no result before its seal (undated: %s)",
  async (undated) => {
    const world = new World();
    world.list("a", {}, { undated });
    await playSweep(world.open());
    await world.advance(3 * day);
    world.time.wallErrorMs = -year;
    await world.start().advance(minute);
    expect((await world.operations.standings()).marketsResolved).toBe(1);
  },
);

test("a start that is far ahead, before the exchange answers, seals nothing and reports no missed day", async () => {
  const world = worldWithExchangeTime(0);
  await world.open().operations.startSweep({ wait: false });
  world.time.wallErrorMs = 30 * day;
  world.exchange.isDown = true;
  await world.start().advance(hour);
  world.exchange.isDown = false;
  await world.advance(10 * minute);
  world.exchange.isDown = true;
  await world.start().advance(hour);
  expect(world.store.seals.last()).toBeUndefined();
  expect(world.store.incidents.all().filter(({ cause }) => cause !== "venue")).toMatchObject([
    { title: "The system clock cannot be trusted", closedAtMs: null },
  ]);
});

test("a gap that the operator accepted is doubted again if it comes back", async () => {
  const world = worldWithExchangeTime(hour);
  await world.open().operations.resume();
  await world.start().advance(minute);
  await world.operations.resume();
  for (const errorMs of [0, hour]) {
    world.time.wallErrorMs = errorMs;
    await world.start().advance(2 * hour);
  }
  expect(world.store.incidents.open()).toMatchObject([{ evidence: expect.stringContaining("60 minutes ahead") }]);
});
