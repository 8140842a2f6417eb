import { expect, test } from "vitest";
import { playRound, playSweep, quietWorld } from "../../../simulation/world/scenes.js";
import { hour, minute } from "../../../simulation/world/world.js";

/** A running engine with a publish command and two authorities, which plays only when it is told to. */
async function pushingWorld(command: string[] | null = ["push"]) {
  const world = quietWorld({ rules: { rounds_per_day: 20 } });
  world.config = { ...world.config, publish: { ...world.config.publish, dir: "/site", command } };
  world.authorities.set("one", null).set("two", null);
  await world.operations.pause();
  await world.start().advance(minute);
  return { world, pushes: world.outside.published, owed: () => world.store.outbox.owed("publish") };
}

test("a round goes out at once, and its stamps share one push ten minutes later", async () => {
  const { world, pushes, owed } = await pushingWorld();
  world.outside.pushMs = 3000;
  await playRound(world);
  await world.advance(10 * minute - 1000);
  expect([pushes.length, owed().length]).toEqual([1, 2]);
  await world.advance(5000);
  expect([pushes.length, owed().length]).toEqual([2, 0]);
});

test("after four pushes in an hour rounds wait too, but a seal and an operator's void never do", async () => {
  const { world, pushes, owed } = await pushingWorld();
  for (const market of "abcdef") await playRound(world, market);
  await world.advance(minute);
  expect(pushes).toHaveLength(4);

  const { date } = await playSweep(world);
  await world.advance(0);
  const { seal } = world.store.sweeps.get(date);
  expect(seal?.publishedAtMs).toBe(seal?.sealedAtMs);
  await world.operations.voidRound({ roundId: 1, reason: "Spoiled." });
  await world.advance(0);
  expect(pushes).toHaveLength(6);
  await world.advance(11 * minute);
  expect(owed()).toEqual([]);
});

test("a round every three minutes, with its stamps, makes nine pushes in an hour", async () => {
  const { world, pushes } = await pushingWorld();
  const endMs = world.time.trueMs + hour;
  for (let round = 0; world.time.trueMs < endMs; round += 1) {
    const nextMs = world.time.trueMs + 3 * minute;
    world.list(`m${round}`);
    await playRound(world, `m${round}`);
    await world.advance(nextMs - world.time.trueMs);
  }
  // At minutes 0, 3, 6 and 9, and then at 19, 29, 39, 49 and 59.
  expect(pushes).toHaveLength(9);
});

test("an engine that stops publishes what it was gathering", async () => {
  const { world, owed } = await pushingWorld();
  await playRound(world);
  await world.advance(minute);
  expect(owed()).not.toEqual([]);
  await world.operations.stop();
  await world.advance(1000);
  expect(owed()).toEqual([]);
});

test("a failed push that took waiting stamps along has its three minutes before an incident", async () => {
  const { world } = await pushingWorld();
  await playRound(world);
  await world.advance(minute);
  world.outside.isSiteDown = true;
  await world.operations.voidRound({ roundId: 1, reason: "Spoiled." });
  await world.advance(3 * minute - 1);
  expect(world.store.incidents.open()).toEqual([]);
  await world.advance(1);
  expect(world.store.incidents.open()).toMatchObject([{ title: "Publishing is failing" }]);
});

test("with no command nothing waits, since nothing is pushed", async () => {
  const { world, owed } = await pushingWorld(null);
  await playRound(world);
  await world.advance(minute);
  expect(owed()).toEqual([]);
});
