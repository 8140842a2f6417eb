import fc from "fast-check";
import { expect, test } from "vitest";
import type { Bet } from "../../../src/contract/records.js";
import { standardRules } from "../../../src/contract/rules.js";
import { limitPriceMicros, walkAsks } from "../../../src/record/rules/fills.js";
import { judgeQuote } from "../../../src/record/rules/quote.js";
import { scoreBet } from "../../../src/record/rules/scoring.js";

const asks = (...levels: [number, number][]) =>
  levels.map(([cents, shares]) => ({ priceMicros: cents * 10_000, sharesMicros: shares * 1e6 }));

test.each([
  ["two levels", asks([62, 100], [65, 1000]), 670_000, 158_461_538, 99_999_999],
  ["a limit at the first level", asks([62, 100], [65, 1000]), 620_000, 100_000_000, 62_000_000],
  ["deep sellers, at their price and not the limit", asks([62, 1e6]), 670_000, 161_290_322, 99_999_999],
  ["a thin book", asks([50, 100], [52, 50], [60, 500]), 550_000, 150_000_000, 76_000_000],
  ["nothing under the limit", asks([48, 100]), 440_000, 0, 0],
])("100 tokens on %s", (_, book, limitMicros, sharesMicros, costMicros) => {
  expect(walkAsks(book, limitMicros, 100_000_000)).toMatchObject({ sharesMicros, costMicros });
});

test("a walk never passes the stake or the limit", () => {
  const level = fc.tuple(fc.integer({ min: 1, max: 99 }), fc.integer({ min: 1, max: 5000 }));
  const property = fc.property(fc.array(level), fc.integer({ min: 1, max: 99 }), (levels, limitCents) => {
    const book = asks(...levels.sort(([a], [b]) => a - b));
    const { sharesMicros, costMicros } = walkAsks(book, limitCents * 10_000, 500_000_000);
    return costMicros <= 500_000_000 && costMicros * 100 <= sharesMicros * limitCents;
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [620_000, null, 670_000],
  [970_000, null, 990_000],
  [620_000, 0.9, 900_000],
  [620_000, 0.999, 990_000],
])("with a best ask of %i and a maximum of %s the limit is %i", (askMicros, maxPrice, limitMicros) => {
  expect(limitPriceMicros(askMicros, maxPrice, standardRules)).toBe(limitMicros);
});

test("a win pays the shares, a split half of them, and a forfeit loses with no profit", () => {
  const bet = { outcome: "Yes", sharesMicros: 250_000_001, costMicros: 100_000_000 } as Bet;
  const score = (placed: Bet | null, payoutsMicros: number[], winner: string | null) =>
    Object.values(scoreBet(placed, ["Yes", "No"], { payoutsMicros, winner, resolvedAtMs: 0 }));
  expect(score(bet, [1e6, 0], "Yes")).toEqual([250_000_001, 150_000_001, true]);
  expect(score(bet, [0, 1e6], "No")).toEqual([0, -100_000_000, false]);
  expect(score(bet, [5e5, 5e5], null)).toEqual([125_000_000, 25_000_000, null]);
  expect(score(null, [5e5, 5e5], null)).toEqual([0, 0, false]);
});

test.each([
  ["  Easy\n money. ", "Easy money.", null],
  ["In at 0.62 @ the open.", "In at 0.62 @ the open.", null],
  ["🎲".repeat(120), "🎲".repeat(120), null],
  ["x".repeat(121), null, "it is over 120 characters"],
  ["See https://example.test", null, "it has a link"],
  ["See example.bet/x", null, "it has a link"],
  ["See example.com", null, "it has a link"],
  ["See exa\u200bmple．com", null, "it has a link"],
  ["Beat that, ＠rival", null, "it has an @mention"],
])("the quote %j", (text, quote, dropped) => {
  expect(judgeQuote(text, 120)).toEqual({ quote, dropped });
});

test("a purchase keeps only the asks that it took from", () => {
  const book = asks([62, 100], [65, 1000], [66, 1000], [90, 1000]);
  expect(walkAsks(book, 670_000, 100e6).asks).toEqual(book.slice(0, 2));
});
