import { expect, test, vi } from "vitest";
import { diligent, type Script } from "../../../simulation/world/agents.js";
import { deadLogin, incidentTitles, keepListing, quietWorld } from "../../../simulation/world/scenes.js";
import { day, hour, minute, World } from "../../../simulation/world/world.js";

const starts = (world: World) =>
  world.store.rounds.all().map(({ startedAtMs }) => new Date(startedAtMs).toISOString().slice(11, 16));
const failing: Script = async (turn) => (turn.isSweep ? diligent(turn) : { exit: "crashed", failure: deadLogin });

test("a day has five rounds, the first at once", async () => {
  const world = quietWorld().start();
  await world.advance(day - minute);
  expect(starts(world)).toEqual(["00:00", "04:48", "09:36", "14:24", "19:12"]);
  expect((await world.operations.status()).nextRound).toEqual({
    atMs: Date.parse("2026-10-13"),
    why: "today's slots are used",
  });
});

test("with all slots open, three run at once, and Friday keeps its last for high stakes", async () => {
  const world = quietWorld({ start: "2026-10-16T00:00:00Z", rules: { spread_slots: false } }).start();
  await world.advance(1000);
  expect((await world.operations.status()).runningRounds).toEqual([1, 2, 3]);
  await world.advance(day - minute);
  expect(starts(world)).toEqual(["00:00", "00:00", "00:00", "00:00", "16:00"]);
  expect(world.store.rounds.get(5)).toMatchObject({ kind: "high-stakes", stakeMicros: 500e6, sweptBefore: true });
});

test("the status says when the category cap is what holds play", async () => {
  const world = new World();
  for (const id of "ab") world.list(id, { category: "crypto" });
  await world.start().advance(5 * hour);
  expect(starts(world)).toEqual(["00:00"]);
  expect((await world.operations.status()).nextRound.why).toBe("the category cap holds every eligible market");
});

test("a market that is too far off is judged again", async () => {
  const world = new World();
  world.list("far", { closesAtMs: world.time.trueMs + 8 * day });
  await world.start().advance(2 * day);
  expect(world.store.rounds.all()).toMatchObject([{ startedAtMs: Date.parse("2026-10-13") }]);
});

test("after each void the slot is free and the wait doubles, until a round succeeds", async () => {
  const world = quietWorld({}, { ann: failing }).start();
  await world.advance(hour);
  world.agents.scripts.clear();
  await world.advance(3 * hour);
  world.agents.scripts.set("ann", failing);
  await world.advance(70 * minute);
  expect(starts(world)).toEqual(["00:00", "00:15", "00:45", "01:45", "04:48", "05:03"]);
});

test.each(["sandbox", "bob"])(
  "while the check of %s fails no round starts, there is one incident, and play resumes",
  async (name) => {
    const world = keepListing(new World());
    world.agents.faults.set(name, deadLogin);
    await world.start().advance(2 * day + hour);
    expect(starts(world)).toEqual([]);
    expect(world.store.incidents.open()).toHaveLength(1);
    expect((await world.operations.status()).nextRound.why).toBe("the self-check is failing");

    world.agents.faults.clear();
    await world.start().advance(minute);
    expect(starts(world)).toEqual(["01:00"]);
    expect(world.outside.alerts.filter(({ id }) => id === 1).map(({ event }) => event)).toEqual([
      "opened",
      "reminder",
      "reminder",
      "recovered",
    ]);
  },
);

test("a usage limit is tried again at its reset, and healthy rivals spend nothing on the retries", async () => {
  const world = quietWorld();
  world.agents.faults.set("bob", { cause: "usage-limit", detail: "Limit.", resetsAtMs: world.time.trueMs + 3 * hour });
  await world.start().advance(3 * hour);
  expect(world.agents.checked).toEqual(["sandbox", "ann", "bob"]);
  expect(world.store.incidents.open()[0]?.evidence).toContain("resets at 2026-10-12T03:00:00Z");
  await world.advance(minute);
  expect(world.agents.checked.slice(3)).toEqual(["sandbox", "bob"]);
});

test("an outage of the exchange holds rounds and is one incident", async () => {
  const world = quietWorld().start();
  await world.advance(hour);
  world.exchange.isDown = true;
  await world.advance(7 * hour + minute);
  world.exchange.isDown = false;
  await world.advance(hour);
  expect(starts(world)).toEqual(["00:00", "08:05"]);
  expect(world.store.incidents.all()).toMatchObject([
    { cause: "venue", closedAtMs: Date.parse("2026-10-12T08:05:00Z") },
  ]);
});

test("a pause survives a restart and holds play, but not settlement", async () => {
  const world = quietWorld().start();
  await world.advance(hour);
  await world.operations.pause();
  await world.start().advance(3 * day);
  expect(world.store.rounds.all()).toMatchObject([{ state: "resolved" }]);
  expect(world.store.sweeps.all()).toEqual([]);
});

test("stopping lets a live round end, and starts nothing more", async () => {
  const world = quietWorld({ rules: { spread_slots: false } }).start();
  await world.advance(1000);
  await world.during(world.operations.stop());
  await world.advance(hour);
  expect(world.store.rounds.all().map(({ state }) => state)).toEqual(Array(3).fill("awaiting_resolution"));
});

test("a restart voids the round that it interrupted, rather than count forfeits", async () => {
  const world = quietWorld().start();
  await world.advance(1000);
  world.start();
  expect(world.store.rounds.get(1)).toMatchObject({
    void: { cause: "engine" },
    entries: [{ exitReason: "infra" }, { exitReason: "infra" }],
  });
});

test("a wrong configuration is an incident, and the last good one stays in force", async () => {
  const world = quietWorld().start();
  world.configProblem = "pitboss.toml, line 3: unexpected end";
  await world.advance(5 * hour);
  expect(starts(world)).toHaveLength(2);
  expect(world.store.incidents.open()).toMatchObject([{ evidence: world.configProblem }]);
  world.configProblem = null;
  await world.advance(5 * minute);
  expect(world.store.incidents.open()).toEqual([]);
});

test("a full disk is shown and alerted, voids the live round, and is on record once there is room", async () => {
  const world = quietWorld().start();
  await world.advance(1000);
  world.disk.isFull = true;
  await world.advance(hour);
  expect((await world.operations.status()).openIncidents).toMatchObject([
    { evidence: expect.stringContaining("disk is full") },
  ]);
  expect(world.outside.alerts).toMatchObject([{ cause: "engine", id: null }]);

  world.disk.isFull = false;
  await world.advance(hour);
  expect(incidentTitles(world)).toEqual(["The engine could not do its work", "Round 1 is void"]);
  expect(world.store.rounds.all().map(({ state }) => state)).toEqual(["void", "awaiting_resolution"]);
});

test("a reset that is always moments away does not defeat the back-off", async () => {
  const world = quietWorld();
  const soon = () => world.time.trueMs + 5000;
  world.agents.faults.set("bob", {
    ...deadLogin,
    get resetsAtMs() {
      return soon();
    },
  });
  await world.start().advance(hour);
  // At 0, 1, 3, 7, 15 and 31 minutes.
  expect(world.agents.checked.filter((name) => name === "bob")).toHaveLength(6);
});

test("a contestant that has just passed its retry is not checked again before the round", async () => {
  const world = quietWorld();
  world.agents.faults.set("bob", deadLogin);
  await world.start().advance(1000);
  world.agents.faults.clear();
  await world.advance(2 * minute);
  expect(starts(world)).toEqual(["00:01"]);
  expect(world.agents.checked.filter((name) => name !== "sandbox")).toEqual(["ann", "bob", "bob"]);
});

test("hundreds of busy listings with empty books do not starve the markets behind them", async () => {
  const world = quietWorld();
  for (let index = 0; index < 300; index += 1) world.list(`hollow${index}`, { volume24h: 9 }, { hollow: true });
  await world.start().advance(1000);
  expect(world.store.rounds.all()).toMatchObject([{ market: { id: "a" } }]);
});

test("a fault in every step is one incident, and holds back no publication", async () => {
  const world = quietWorld().start();
  await world.advance(minute);
  const { listings } = world.exchange;
  const listing = vi.spyOn(listings, "get").mockImplementation(() => {
    throw new TypeError("a bug");
  });
  await world.advance(10 * minute);
  await world.operations.voidRound({ roundId: 1, reason: "Spoiled." });
  await world.advance(hour);
  expect(incidentTitles(world)).toEqual(["The engine could not do its work", "Round 1 is void"]);
  // One for the end of the round, and one for its void.
  expect(world.outside.published).toHaveLength(2);
  listing.mockRestore();
  await world.advance(2 * minute);
  expect(world.store.incidents.open()).toEqual([]);
});

test("a fault in every sweep starts it afresh only once, after a minute's wait", async () => {
  const world = quietWorld({ start: "2026-10-12T06:00:00Z", keys: ["ann"], rules: { rounds_per_day: 0 } });
  world.db.exec("CREATE TRIGGER bug BEFORE UPDATE OF exit ON runs BEGIN SELECT raise(ABORT, 'a bug'); END");
  await world.start().advance(3 * hour);
  const [first, second, ...later] = world.agents.started.map(({ atMs }) => atMs);
  expect([Math.floor((second - first) / minute), later]).toEqual([1, []]);
});

test("three voids in a row are an open incident, until a round succeeds", async () => {
  const world = quietWorld({}, { ann: failing }).start();
  await world.advance(30 * minute);
  expect(world.store.incidents.open()).toEqual([]);
  await world.advance(30 * minute);
  expect(world.store.incidents.open()).toMatchObject([{ cause: "login", title: "Rounds keep being voided" }]);
  world.agents.scripts.clear();
  await world.advance(hour);
  expect(world.store.incidents.open()).toEqual([]);
});

test("an early sweep that was interrupted before any answer starts afresh at its own hour", async () => {
  const world = quietWorld({ rules: { rounds_per_day: 0 } });
  await world.during(world.operations.startSweep({ wait: false }));
  await world.start().advance(7 * hour);
  expect(new Date(world.store.sweeps.get("2026-10-12").startedAtMs).toISOString()).toBe("2026-10-12T06:00:00.000Z");
});
