import { expect, test } from "vitest";
import type { Listing } from "../../simulation/world/exchange.js";
import { playRound, quietWorld, settleFor } from "../../simulation/world/scenes.js";
import { day, hour } from "../../simulation/world/world.js";

async function played(listing: Partial<Listing>) {
  const world = quietWorld({ keys: ["ann"], pollMs: hour });
  world.list("x", {}, listing);
  await playRound(world, "x");
  return world;
}

test("a 50/50 result settles at once as a push", async () => {
  const world = await played({ end: "split" });
  await settleFor(world, 50 * hour);
  expect(world.store.rounds.get(1).entries[0]?.score).toEqual({ payoutMicros: 80e6, profitMicros: -20e6, won: null });
});

test("a market that resolves before its close settles then", async () => {
  const world = await played({ end: 1, resolvesAtMs: Date.parse("2026-10-12T01:00:00Z") });
  await settleFor(world, 2 * hour);
  expect(world.store.rounds.get(1)).toMatchObject({
    state: "resolved",
    entries: [{ score: { profitMicros: -100e6 } }],
  });
  expect(world.outside.published).toHaveLength(1);
});

test("a cancelled market voids its round", async () => {
  const world = await played({ end: "cancelled" });
  await settleFor(world, 50 * hour);
  expect(world.store.rounds.get(1).void).toMatchObject({ cause: "market", reason: "The market was cancelled." });
});

test.each(["never", "vanishes"] as const)(
  "a market whose result %s is waiting, overdue, and void at 30 days",
  async (end) => {
    const world = await played({ end });
    world.list("another", { closesAtMs: world.time.trueMs + 99 * day });
    await settleFor(world, 0);
    const states = [];
    for (const spanMs of [day, 2 * day, 2 * day, 27 * day - hour, 2 * hour]) {
      await world.advance(spanMs);
      states.push(world.store.rounds.get(1).status.state);
    }
    expect(states).toEqual(["open", "waiting", "overdue", "overdue", "void"]);
    expect(world.store.rounds.get(1).void?.reason).toBe("The market was unresolved 30 days after its close.");
  },
);

test("an exchange that answers nothing at all voids nothing", async () => {
  const world = await played({ end: "vanishes" });
  await settleFor(world, 33 * day);
  expect(world.store.rounds.get(1).status.state).toBe("overdue");
});
