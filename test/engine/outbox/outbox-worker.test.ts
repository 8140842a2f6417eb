import { expect, test } from "vitest";
import { playRound, quietWorld } from "../../simulation/world/scenes.js";
import { hour, minute } from "../../simulation/world/world.js";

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
