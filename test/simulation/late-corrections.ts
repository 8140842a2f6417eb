import assert from "node:assert/strict";
import type { Dice } from "./dice.js";
import { day, hour, type World } from "./world/world.js";

/**
 * Ends a season with corrections of results that are four to 28 days old, and if `isLong` with more after 30 days,
 * which the operator asks about. The record must end with the exchange's results, in void play too.
 */
export async function correctLate(world: World, dice: Dice, isLong: boolean) {
  await world.operations.pause();
  correctSome(world, dice, 4 * day, 28 * day);
  await checkResultsAfter(world, 7 * day + 2 * hour);
  if (!isLong) return;
  await world.advance(31 * day);
  for (const market of correctSome(world, dice, 31 * day, Infinity))
    await world.during(world.operations.settle({ market }));
  await checkResultsAfter(world, hour);
}

/** The exchange's listings that have a winner, and that the record has resolved. */
function wonListings({ exchange, store }: World) {
  return [...exchange.listings.values()].filter(
    ({ market, end }) => typeof end === "number" && store.markets.state(market.conditionId) === "resolved",
  );
}

function correctSome(world: World, dice: Dice, leastAgeMs: number, mostAgeMs: number) {
  const old = wonListings(world).filter(({ resolvesAtMs }) => {
    const ageMs = world.time.trueMs - resolvesAtMs;
    return leastAgeMs < ageMs && ageMs < mostAgeMs;
  });
  const corrected = old.filter(() => dice.chance(0.1));
  for (const listing of corrected) listing.end = 1 - Number(listing.end);
  return corrected.map(({ market }) => market.id);
}

async function checkResultsAfter(world: World, spanMs: number) {
  await world.advance(spanMs);
  for (const { market, end } of wonListings(world)) {
    const winner = world.store.markets.status(market.conditionId)?.result?.winner;
    assert.equal(winner, market.outcomes[Number(end)], `market ${market.id} has not its late correction`);
  }
}
