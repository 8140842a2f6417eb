import { expect, test, vi } from "vitest";
import type { Script } from "../../../simulation/world/agents.js";
import { deadLogin, playRound, playSweep, quietWorld } from "../../../simulation/world/scenes.js";
import { day, hour, minute, type World } from "../../../simulation/world/world.js";

const at = (time: string) => Date.parse(`2026-10-12T${time}Z`);
const holds = async (world: World) => (await world.operations.status()).holds;
const failsAfter =
  (spanMs: number): Script =>
  (turn) =>
    turn.sleep(spanMs).then(() => ({ exit: "crashed", failure: deadLogin }));

test("the status lists every hold, with why and until when", async () => {
  const world = quietWorld().start();
  await world.advance(hour);
  await world.operations.pause();
  const paused = { name: "paused", why: "play is paused", untilMs: null };
  expect(await holds(world)).toEqual({
    round: [paused, { name: "slot", why: "the next slot opens at 04:48 UTC", untilMs: at("04:48:00") }],
    sweep: [paused, { name: "sweep-time", why: "daily at 06:00 UTC", untilMs: at("06:00:00") }],
  });
  expect((await world.operations.status()).nextRound).toEqual({ atMs: null, why: "play is paused" });
});

test("a pause and the timetable bind the schedule alone, and a stop binds the operator too", async () => {
  const world = quietWorld();
  await world.operations.pause();
  await playRound(world, "a");
  await playRound(world, "b");
  await playSweep(world);
  await expect(playSweep(world)).rejects.toThrow(/a day has only one/);
  await world.operations.stop();
  await expect(playRound(world, "c")).rejects.toThrow(/is stopping/);
  expect(world.store.rounds.all()).toHaveLength(2);
});

test("a hold that comes up during the self-check stops the start", async () => {
  const world = quietWorld();
  world.exchange.latencyMs = 20_000;
  await world.start().advance(90_000);
  expect(world.agents.checked).toContain("sandbox");
  await world.operations.pause();
  await world.advance(hour);
  expect(world.store.rounds.all()).toEqual([]);
});

test.each([5000, 100])("two rounds a second apart that fail after %i ms are one failure", async (spanMs) => {
  const world = quietWorld({}, { ann: failsAfter(spanMs) });
  for (const market of "ab") {
    await world.operations.startRound({ market, kind: "regular", wait: false });
    await world.advance(1000);
  }
  await world.advance(minute);
  expect((await holds(world)).round).toMatchObject([{ name: "void-wait", untilMs: at("00:15:01") + spanMs }]);
});

test("resuming lifts the wait after a void, and the next void waits twice as long", async () => {
  const world = quietWorld({}, { ann: failsAfter(0) }).start();
  await world.advance(2 * minute);
  await world.operations.resume();
  await world.advance(minute);
  expect(world.store.rounds.all().map(({ startedAtMs }) => startedAtMs)).toEqual([at("00:00:00"), at("00:02:00")]);
  expect((await holds(world)).round).toMatchObject([{ name: "void-wait", untilMs: at("00:32:00") }]);
});

test("a round that the operator waits for is reported by its own outcome", async () => {
  const world = quietWorld();
  world.db.exec("CREATE TRIGGER bug BEFORE UPDATE ON runs BEGIN SELECT raise(ABORT, 'a bug'); END");
  await expect(playRound(world, "a")).rejects.toThrow("a bug");
  world.db.exec("DROP TRIGGER bug");
  expect((await holds(world)).round[0]).toMatchObject({ name: "engine-fault", untilMs: world.time.trueMs + minute });
  expect(await playRound(world, "b")).toMatchObject({ state: "awaiting_resolution" });
});

test.each([
  ["a scan", 0],
  ["the self-check", 30_000],
])(
  "an outage that failed %s closes when it ends, though play is paused and the engine restarts",
  async (_, afterMs) => {
    const world = quietWorld();
    world.exchange.latencyMs = 8000;
    await world.start().advance(afterMs + 9000);
    world.exchange.isDown = true;
    await world.advance(minute);
    expect(world.store.facts.get("venueFaults")).toContain(afterMs ? "check" : "markets");
    await world.operations.pause();
    await world.start().advance(hour);
    expect(world.store.incidents.open()).toMatchObject([{ title: "The exchange is not available" }]);
    const checked = world.agents.checked.filter((name) => name !== "sandbox");

    world.exchange.isDown = false;
    await world.advance(hour);
    expect(world.store.incidents.all()).toMatchObject([{ closedAtMs: expect.any(Number) }]);
    expect(world.agents.checked.filter((name) => name !== "sandbox")).toEqual(checked);
  },
);

test("a pause does not pass for the end of an outage", async () => {
  const world = quietWorld();
  world.exchange.isDown = true;
  await world.start().advance(minute);
  await world.operations.pause();
  await world.advance(day / 2);
  expect(world.outside.alerts.map(({ event }) => event)).toEqual(["opened"]);
});

test("a scheduler that is stuck is an incident", async () => {
  const world = quietWorld();
  const runner = world.agents.runnerFor(world.life);
  vi.spyOn(world.agents, "runnerFor").mockReturnValue({ ...runner, check: () => new Promise(() => {}) });
  await world.start().advance(29 * minute);
  expect(world.store.incidents.open()).toEqual([]);
  await world.advance(2 * minute);
  expect(world.outside.alerts).toMatchObject([{ evidence: expect.stringContaining("stuck for 30 minutes") }]);
});
