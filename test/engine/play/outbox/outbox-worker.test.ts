import { expect, test } from "vitest";
import { playRound, playSweep, quietWorld, settleFor } from "../../../simulation/world/scenes.js";
import { day, hour, minute } from "../../../simulation/world/world.js";

test("a seal that is not out within minutes is an incident, and is published after a restart", async () => {
  const world = quietWorld({ start: "2026-10-12T06:00:00Z", rules: { rounds_per_day: 0 } });
  world.outside.isSiteDown = true;
  await world.start().advance(2 * minute);
  expect(world.store.incidents.open()).toEqual([]);
  await world.advance(2 * minute);
  expect(world.store.incidents.open()).toMatchObject([{ title: "Publishing is failing", evidence: "git push failed" }]);
  expect(world.store.sweeps.get("2026-10-12").seal?.publishedAtMs).toBeNull();

  world.outside.isSiteDown = false;
  await world.start().advance(hour);
  expect(world.store.sweeps.get("2026-10-12").seal?.publishedAtMs).toBe(Date.parse("2026-10-12T06:04:00Z"));
  expect(world.store.incidents.open()).toEqual([]);
});

test("an alert is retried until it gets through, once, and is an incident meanwhile", async () => {
  const world = quietWorld().start();
  world.outside.arePagersDown = true;
  await world.advance(minute);
  await world.operations.voidRound({ roundId: 1, reason: "Spoiled." });
  await world.advance(hour);
  expect(world.store.incidents.open()).toMatchObject([{ evidence: "no route to the pager" }]);
  world.outside.arePagersDown = false;
  await world.advance(2 * hour);
  expect(world.outside.alerts.map(({ event, title }) => `${event}: ${title}`)).toEqual([
    "opened: Round 1 is void",
    "opened: Alerts are failing",
    "recovered: Alerts are failing",
  ]);
});

test("an action with no scheduler publishes before it ends", async () => {
  const world = quietWorld();
  await playRound(world);
  await world.operations.voidRound({ roundId: 1, reason: "Spoiled." });
  await world.engine.close();
  expect(world.outside.published).toHaveLength(1);
});

test("a failed publication backs off, and resuming tries it at once", async () => {
  const world = quietWorld({ start: "2026-10-12T06:00:00Z", rules: { rounds_per_day: 0 } });
  world.outside.isSiteDown = true;
  // Sealed at 06:00:10, then tried after 1, 2, 4 and 8 minutes.
  await world.start().advance(8 * minute);
  world.outside.isSiteDown = false;
  await world.advance(6 * minute);
  expect(world.outside.published).toEqual([]);
  await world.operations.resume();
  await world.advance(0);
  expect(world.outside.published).toEqual(["2026-10-12"]);
});

test("publishing is an incident three minutes after its first failure, whatever the back-off", async () => {
  const world = quietWorld();
  for (const market of "abc") await playRound(world, market);
  await settleFor(world, minute);
  world.outside.isSiteDown = true;
  for (const roundId of [1, 2, 3]) {
    await world.operations.voidRound({ roundId, reason: "Spoiled." });
    await world.advance(1000);
  }
  await world.advance(3 * minute - 3001);
  expect(world.store.incidents.open()).toEqual([]);
  await world.advance(1);
  expect(world.store.incidents.open()).toMatchObject([{ title: "Publishing is failing", evidence: "git push failed" }]);
});

test.each([null, "2026-10-12"])(
  "a seal made during a push is not published by it, after the seal %s",
  async (before) => {
    const world = quietWorld();
    await playRound(world);
    if (before) await playSweep(world);
    await world.operations.pause();
    await world.start().advance(day);
    world.list("later");
    world.outside.pushMs = 10 * minute;
    await world.operations.voidRound({ roundId: 1, reason: "Spoiled." });
    const pushStartMs = world.time.trueMs;
    await playSweep(world);
    await world.advance(hour);
    expect(world.outside.published.slice(-2)).toEqual([before, "2026-10-13"]);
    expect(world.store.sweeps.get("2026-10-13").seal?.publishedAtMs).toBe(pushStartMs + 20 * minute);
  },
);

test("a push that never ends does not keep a stopped engine alive", async () => {
  const world = quietWorld({ start: "2026-10-12T06:00:00Z", rules: { rounds_per_day: 0 } });
  world.outside.pushMs = day;
  const running = world.open().engine.run();
  await world.advance(minute);
  await world.operations.stop();
  await world.during(running);
  expect(world.time.trueMs).toBeLessThan(Date.parse("2026-10-12T06:09:00Z"));
  expect(world.store.outbox.owed("publish")).toHaveLength(1);
});

async function worldWithWinnings() {
  const world = quietWorld({ orders: "live", keys: ["ann"], pollMs: hour });
  await playRound(world);
  await world.operations.pause();
  return world;
}

test("claims wait, with an incident, while orders are on paper", async () => {
  const world = await worldWithWinnings();
  const live = world.config;
  world.config = { ...live, venue: { kind: "agentpit", url: "http://127.0.0.1:1", orders: "paper" } };
  await world.start().advance(40 * day);
  expect(world.store.incidents.open()).toMatchObject([{ evidence: "the winnings of ann on market a" }]);

  world.config = live;
  await world.advance(2 * hour);
  expect([...world.exchange.redeemed]).toEqual(["0xa/ann"]);
  expect(world.store.incidents.open()).toEqual([]);
});

test("a claim that fails for 30 days is given up, and no alert says that it recovered", async () => {
  const world = await worldWithWinnings();
  world.exchange.redeemFailures = Infinity;
  await world.start().advance(34 * day);
  const alerts = world.outside.alerts.filter(({ cause, event }) => cause === "venue" && event !== "reminder");
  expect(alerts).toMatchObject([
    { event: "opened", title: "Winnings cannot be redeemed" },
    { event: "opened", title: "Pitboss gave up on redeeming winnings", evidence: "not resolved on chain yet" },
  ]);
  expect(world.store.incidents.open()).toEqual([]);
});

test("a push that hangs is an incident after three minutes, until it ends", async () => {
  const world = quietWorld({ start: "2026-10-12T06:00:00Z", rules: { rounds_per_day: 0 } });
  world.outside.pushMs = 20 * minute;
  await world.start().advance(3 * minute);
  expect(world.store.incidents.open()).toEqual([]);
  await world.advance(minute);
  expect(world.store.incidents.open()).toMatchObject([{ title: "Publishing is failing" }]);
  await world.advance(20 * minute);
  expect(world.store.incidents.open()).toEqual([]);
});

test("restarts alone do not use up a claim's 30 days", async () => {
  const world = await worldWithWinnings();
  world.exchange.redeemFailures = 200;
  await world.start().advance(50 * hour);
  for (let start = 0; start < 200; start += 1) await world.start().advance(1000);
  expect([...world.exchange.redeemed]).toEqual(["0xa/ann"]);
});
