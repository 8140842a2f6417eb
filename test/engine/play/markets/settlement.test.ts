import { expect, test } from "vitest";
import type { Listing } from "../../../simulation/world/exchange.js";
import { playRound, playSweep, quietWorld, settleFor } from "../../../simulation/world/scenes.js";
import { day, hour, minute } from "../../../simulation/world/world.js";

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
  // One publication for the round's end, and one for its result.
  expect(world.outside.published).toHaveLength(2);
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

/** Ann has 160 shares of Yes, and the forecast 0.7, on a market that Yes has just been said to win. */
async function settledAsYes() {
  const world = quietWorld({ keys: ["ann"], pollMs: hour });
  await playRound(world);
  await playSweep(world);
  await settleFor(world, 50 * hour);
  const standing = async () => {
    const { forecasts, betting } = await world.operations.standings({ category: "a" });
    return [forecasts[0].brier?.toFixed(2), betting[0].profit];
  };
  expect(await standing()).toEqual(["0.09", 60]);
  return { world, listing: world.exchange.listings.get("0xa"), standing };
}

test("a changed result is appended, the scores follow it, and the public is told", async () => {
  const { world, listing, standing } = await settledAsYes();
  const publications = world.outside.published.length;
  listing.end = 1;
  await world.advance(2 * hour);
  expect(await standing()).toEqual(["0.49", -100]);
  expect(world.db.prepare("SELECT result ->> 'winner' FROM results WHERE condition_id = '0xa'").pluck().all()).toEqual([
    "Yes",
    "No",
  ]);
  expect(world.store.incidents.all().filter(({ cause }) => cause === "market")).toMatchObject([
    {
      cause: "market",
      roundId: 1,
      title: "The result of market a was corrected",
      what: expect.stringMatching(
        /from Yes to No\. Round 1 follows it\. Change in profit: Ann -160\.00\. .*sweep of 2026-10-12/,
      ),
    },
  ]);
  expect(world.outside.published).toHaveLength(publications + 1);
});

test("a result is checked for three days, and `settle` checks it at once", async () => {
  const { world, listing, standing } = await settledAsYes();
  await world.advance(70 * hour);
  listing.end = 1;
  expect(await world.operations.settle()).toEqual({ awaited: 0, rechecked: 8, settled: 0, corrected: 1 });
  await world.advance(73 * hour);
  listing.end = 0;
  expect(await world.operations.settle()).toMatchObject({ rechecked: 0, corrected: 0 });
  expect(await standing()).toEqual(["0.49", -100]);
});

test.each([
  [4, 7],
  [8, 14],
  [15, 21],
  [22, 28],
  [29, 30],
])("a correction on day %i is taken on day %i, also across a restart", async (correctedDay, takenDay) => {
  const { world, listing, standing } = await settledAsYes();
  const recordedMs = world.store.markets.awaitedUntilMs("0xa");
  await world.advance(recordedMs + correctedDay * day - world.time.trueMs);
  listing.end = 1;
  await world.advance((takenDay - correctedDay) * day - 2 * hour);
  world.kill();
  await world.start().advance(hour);
  expect(await standing()).toEqual(["0.09", 60]);
  await world.advance(3 * hour);
  expect(await standing()).toEqual(["0.49", -100]);
});

test("a check that fell due while no engine ran is made up, once", async () => {
  const { world, listing, standing } = await settledAsYes();
  world.kill();
  listing.end = 1;
  await world.advance(40 * day);
  expect(await world.during(world.open().operations.settle())).toMatchObject({ rechecked: 8, corrected: 1 });
  expect(await standing()).toEqual(["0.49", -100]);
  expect(await world.during(world.operations.settle())).toMatchObject({ rechecked: 1, corrected: 0 });
});

test.each([0, "cancelled"] as const)("after 30 days only `settle MARKET` corrects the end %s", async (end) => {
  const world = await played({ end });
  await settleFor(world, 33 * day);
  world.exchange.listings.get("0xx").end = 1;
  world.exchange.onRequest = () => expect.fail("The exchange was asked.");
  await world.advance(8 * day);
  expect(world.store.incidents.open()).toEqual([]);
  world.exchange.onRequest = () => {};
  expect(await world.operations.settle({ market: "x" })).toEqual({
    awaited: 0,
    rechecked: 1,
    settled: 0,
    corrected: 1,
  });
  expect(world.store.rounds.get(1)).toMatchObject({
    state: "resolved",
    entries: [{ score: { profitMicros: -100e6 } }],
  });
});

test("a market that had no result in 30 days stays void", async () => {
  const world = await played({ end: "never" });
  await settleFor(world, 33 * day);
  world.exchange.listings.get("0xx").end = 0;
  expect(await world.operations.settle({ market: "0xx" })).toMatchObject({ rechecked: 1, corrected: 0 });
  expect(world.store.rounds.get(1).state).toBe("void");
});

test("`settle MARKET` refuses a market that is not in the record", async () => {
  await expect((await played({})).operations.settle({ market: "a" })).rejects.toThrow('has a market "a"');
});

test.each([{}, { market: "b" }])("a market under the sweep's void %j is settled and corrected", async (part) => {
  const world = quietWorld({ keys: ["ann"], pollMs: hour });
  const { date } = await playSweep(world);
  await world.operations.voidSweep({ date, ...part, reason: "A mistake." });
  await settleFor(world, 6 * day);
  expect(world.store.markets.status("0xb").result.winner).toBe("Yes");
  world.exchange.listings.get("0xb").end = 1;
  await world.advance(4 * day);
  expect(world.store.markets.status("0xb").result.winner).toBe("No");
});

test.each(["vanishes", "never"] as const)("a result stands if the exchange later cannot show it (%s)", async (end) => {
  const { world, listing, standing } = await settledAsYes();
  listing.end = end;
  await world.advance(2 * hour);
  expect(await standing()).toEqual(["0.09", 60]);
});

test("a market that opens again is awaited again, and an undated result keeps its first time", async () => {
  const { world, listing, standing } = await settledAsYes();
  const { resolvedAtMs } = world.store.rounds.get(1).status.result;
  const laterMs = world.time.trueMs + 8 * day;
  Object.assign(listing, {
    end: 1,
    undated: true,
    resolvesAtMs: laterMs,
    market: { ...listing.market, closesAtMs: laterMs },
  });
  await world.advance(2 * hour);
  expect(world.store.rounds.get(1).state).toBe("awaiting_resolution");
  await world.advance(9 * day);
  expect(await standing()).toEqual(["0.49", -100]);
  expect(world.store.rounds.get(1).status.result.resolvedAtMs).toBe(resolvedAtMs);
});

test("a round that a wrong date voided stands again when the date is corrected", async () => {
  const world = await played({});
  const listing = Object.assign(world.exchange.listings.get("0xx"), {
    resolvesAtMs: Date.parse("2026-10-11T23:00:00Z"),
  });
  await settleFor(world, hour);
  expect(world.store.rounds.get(1).state).toBe("void");
  listing.resolvesAtMs = Date.parse("2026-10-12T00:30:00Z");
  await world.advance(hour);
  expect(world.store.rounds.get(1).state).toBe("resolved");
  listing.resolvesAtMs += minute;
  await world.advance(hour);
  expect(world.store.incidents.all().map(({ what }) => what)).toEqual([
    "The market had resolved before the round began.",
    expect.stringContaining("from Yes at 2026-10-11 23:00 UTC to Yes at 2026-10-12 00:30 UTC"),
  ]);
});

test("a cancellation that is corrected brings its round back, and the new winner is redeemed", async () => {
  const world = quietWorld({ keys: ["ann"], pollMs: hour, orders: "live" });
  const listing = Object.assign(world.exchange.listings.get("0xa"), { end: "cancelled" });
  await playRound(world);
  await settleFor(world, 50 * hour);
  expect(world.store.rounds.get(1).state).toBe("void");
  listing.end = 0;
  await world.advance(2 * hour);
  expect(world.store.rounds.get(1)).toMatchObject({ state: "resolved", entries: [{ score: { profitMicros: 60e6 } }] });
  expect([...world.exchange.redeemed]).toEqual(["0xa/ann"]);
});

test("a round whose market had resolved before it began is void, and cannot be brought back", async () => {
  const world = await played({});
  await world.operations.voidRound({ roundId: 1, reason: "A mistake." });
  await playRound(world, "b");
  for (const id of ["0xx", "0xb"]) world.exchange.listings.get(id).resolvesAtMs = Date.parse("2026-10-11T23:00:00Z");
  await settleFor(world, hour);
  expect(world.store.rounds.get(2).void).toMatchObject({
    cause: "market",
    reason: "The market had resolved before the round began.",
  });
  await expect(world.operations.unvoidRound({ roundId: 1, reason: "No mistake." })).rejects.toThrow(
    "had resolved before it began",
  );
});

test("a round is published when it ends, before its result", async () => {
  const world = await played({});
  await settleFor(world, minute);
  expect([world.store.rounds.get(1).state, world.outside.published.length]).toEqual(["awaiting_resolution", 1]);
});

test("a clock that falls behind the play does not move a result to before its seal", async () => {
  const world = quietWorld();
  await playSweep(world);
  await settleFor(world, 2 * day + 2 * hour);
  const before = world.store.markets.status("0xa");
  world.time.wallErrorMs = -400 * day;
  await world.operations.resume();
  expect(await world.during(world.operations.settle())).toMatchObject({ rechecked: 8, corrected: 0 });
  expect(world.store.markets.status("0xa")).toEqual(before);
});

test("no round starts on a market whose result is stored, though the venue lists it as open", async () => {
  const world = quietWorld();
  await playSweep(world);
  const result = { payoutsMicros: [1e6, 0], winner: "Yes", resolvedAtMs: world.time.trueMs };
  world.store.markets.setStatus("0xa", { state: "resolved", result }, world.time.trueMs);
  await expect(playRound(world, "a")).rejects.toThrow("(closed)");
});

test("a result that is found while the clock is behind is still checked again", async () => {
  const world = quietWorld();
  await playSweep(world);
  await world.advance(2 * day + 2 * hour);
  world.time.wallErrorMs = -400 * day;
  await world.operations.resume();
  expect(await world.during(world.operations.settle())).toMatchObject({ settled: 8 });
  world.time.wallErrorMs = 0;
  await world.operations.resume();
  expect(await world.during(world.operations.settle())).toMatchObject({ rechecked: 8 });
});
