import { expect, test } from "vitest";
import { bookOf } from "../../../src/engine/venues/book.js";
import { readReplayFile } from "../../../src/engine/venues/replay/replay-file.js";
import {
  bestPricesOf,
  hasCrowdPrice,
  isTooWideToSweep,
  laterCrowdOf,
  withCrowdPrices,
} from "../../../src/record/rules/crowd-price.js";
import { marketOf } from "../../support/markets.js";
import { outsideData, testWithOutsideData } from "../../support/outside-data.js";

const side = (price?: number) => (price ? [{ price, size: 10 }] : []);

function priced(prices: number[], asks: number[], bids: number[] = []) {
  const books = asks.map((ask, index) => bookOf(side(bids[index]), side(ask), null));
  return marketOf("1", { prices, bestPrices: bestPricesOf(books) });
}

test.each([
  [[0.6, 0.4], [0.61, 0.41], [], true],
  [[0.6, 0], [0.61, 0.41], [], false],
  [[0.71, 0.29], [0.61, 0.41], [], true],
  [[0.711, 0.4], [0.61, 0.41], [], false],
  [[0.6, 0.289], [0.61, 0.41], [], false],
  [[0.5, 0.5], [0.81, 0.21], [0.79, 0.19], false],
  [[0.6, 0.2], [0.61, 0.41], [0.59, 0.25], true],
  [[0.5, 0.3, 0], [0.51, 0.31, 0.21], [], false],
  [[0.655, 0.19], [0.655, 0.19], [], true],
])("prices of %j over asks of %j and bids of %j are a crowd: %s", (prices, asks, bids, isCrowd) => {
  expect(hasCrowdPrice(priced(prices, asks, bids))).toBe(isCrowd);
});

test.each([
  [[0.6, 0.6], false],
  [[0.4, 0.4, 0.4], false],
  [[0.6, 0.601], true],
  [[0.99, 0.99], true],
])("asks of %j are too wide to sweep: %s", (asks, isTooWide) => {
  expect(isTooWideToSweep(priced(asks, asks))).toBe(isTooWide);
});

test.each([
  [
    [0.6, 0.4],
    [0.7, 0.32],
    [0.68, 0.3],
    [0.69, 0.31],
  ],
  [
    [0.7, 0.3],
    [0.7, 0.32],
    [0.68, 0.3],
    [0.7, 0.3],
  ],
  [
    [0.5, 0.25, 0.25],
    [0.52, 0.3, 0.24],
    [0.48, 0.2, 0.2],
    [0.5, 0.25, 0.22],
  ],
  // With no crowd the listing stays, so that it is seen to be `no-price`.
  [
    [0.5, 0.5],
    [0.7, 0.32],
    [0.68, 0.3],
    [0.5, 0.5],
  ],
])("listed at %j over asks of %j and bids of %j, the prices are %j", (prices, asks, bids, crowd) => {
  expect(withCrowdPrices(priced(prices, asks, bids)).prices).toEqual(crowd);
});

test.each([
  ["a favourite with no sellers", [0.6, 0.4], [undefined, 0.02], [0.98], [990_000, 10_000]],
  ["no listing", [], [0.7, 0.32], [0.68, 0.3], [690_000, 310_000]],
  ["wide books", [0.6, 0.4], [0.9, 0.6], [0.4, 0.1], null],
  ["empty books", [0.6, 0.4], [undefined, undefined], [], null],
])("the later crowd of a market with %s", (_, prices, asks, bids, crowd) => {
  const books = asks.map((ask, index) => bookOf(side(bids[index]), side(ask), null));
  expect(laterCrowdOf(prices, books)).toEqual(crowd);
});

test("a listing that was stored without best prices passes both rules", () => {
  expect([hasCrowdPrice(marketOf("1")), isTooWideToSweep(marketOf("1"))]).toEqual([true, false]);
});

testWithOutsideData("every real game passes both rules, even the one whose prices add up to 0.845", () => {
  const markets = readReplayFile(outsideData("replay/games.jsonl")).map(({ market }) => market);
  expect(markets.filter((market) => hasCrowdPrice(market) && !isTooWideToSweep(market))).toHaveLength(945);
});
