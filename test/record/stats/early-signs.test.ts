import { describe, expect, test } from "vitest";
import { describePair } from "../../../src/cli/describe/pairs.js";
import { describeStandings } from "../../../src/cli/describe/standings.js";
import { standardRules } from "../../../src/contract/rules.js";
import { toMicros } from "../../../src/contract/units.js";
import { groupBy } from "../../../src/record/stats/aggregate.js";
import { bootstrapInterval, bootstrapIntervals } from "../../../src/record/stats/bootstrap.js";
import { standingsOf } from "../../../src/record/stats/standings.js";
import { Dice } from "../../simulation/dice.js";
import { bookmakers, readFootball, referenceValues } from "../../support/football.js";
import { contestant, forecaster, market, publicRecord, sweep, swept } from "../../support/invented-record.js";
import { testWithOutsideData } from "../../support/outside-data.js";
import { waitByFormula } from "../../support/wait-by-formula.js";

const even = (id: string, event = id) => swept(market(id, { prices: [0.5, 0.5], event }));
const spoiled = { reason: "Spoiled.", atMs: 0, code: null, params: null };
const gapOf = (chance: number) => (1 - chance) ** 2 - 0.25;

/** Markets at even prices that Yes wins. Ann gives it `chances`, a list for each day, and Bob copies the price. */
function sweepsOf(chances: number[][]) {
  return chances.map((own, day) => {
    const copied = own.map(() => 0.5);
    const markets = own.map((_, index) => even(`${day}-${index}`));
    return sweep(day, markets, [forecaster("ann", own), forecaster("bob", copied)]);
  });
}

function chancesOf(days: number, edge: number, seed = 1) {
  const dice = new Dice(seed);
  return Array.from({ length: days }, () => Array.from({ length: 10 }, () => 0.5 + edge + dice.between(-20, 20) / 100));
}

const standings = (sweeps, slice = {}) => standingsOf(publicRecord({ sweeps }), slice);
const rowOf = (result, key = "ann") => result.forecasts.find(({ agent }) => agent === key);
const waitByChances = (chances: number[][], pairs = 1) =>
  waitByFormula(
    chances.map((day) => day.map(gapOf)),
    pairs,
  );

testWithOutsideData("the bookmakers have the twelve reference values", () => {
  const { matches, forecastOf } = readFootball();
  const days = [...groupBy(matches, ({ closes_at }) => closes_at.slice(0, 10)).values()];
  const sweeps = days.map((own, day) =>
    sweep(
      day,
      own.map(({ id, outcomes, prices, winner, closing_prices }) => ({
        ...swept(market(id, { outcomes, prices }), winner),
        closingPricesMicros: closing_prices.map(toMicros),
      })),
      bookmakers.map((key) =>
        forecaster(
          key,
          own.map((match) => forecastOf(key, match)),
        ),
      ),
    ),
  );
  const { forecasts } = standingsOf(publicRecord({ roster: bookmakers.map(contestant), sweeps }));
  const found = forecasts.map(({ agent, distanceFromCrowd, vsCrowd, vsClose }) => [
    agent,
    [distanceFromCrowd, vsCrowd.meanDiff, vsClose.meanDiff].map((value) => Number(value.toFixed(6))),
  ]);
  expect(Object.fromEntries(found)).toEqual(referenceValues);
  expect(forecasts.map(({ vsClose }) => vsClose.n)).toEqual([1712, 1712, 1712, 1712]);
});

test("the distance counts scored forecasts, and the gap to the close those of them with a closing price", () => {
  // These add up to 1.25, and scale to 0.8 and 0.2.
  const closed = (each) => ({ ...each, closingPricesMicros: [1_000_000, 250_000] });
  const markets = [closed(even("a")), even("b"), closed(even("c")), closed(swept("d", "open")), closed(even("e"))];
  markets[4].void = spoiled;
  const result = standings([sweep(0, markets, [forecaster("ann", [0.7, 0.4, null, 0.1, 0.1])])]);
  const gap = expect.closeTo(0.1 ** 2 - 0.3 ** 2, 12);
  expect(rowOf(result)).toMatchObject({
    distanceFromCrowd: expect.closeTo(0.15, 12),
    vsClose: { n: 1, meanDiff: gap, ci: [gap, gap] },
  });
  expect(rowOf(result, "bob")).toMatchObject({ distanceFromCrowd: null, vsClose: null });
  expect(describeStandings(result)).toContain("-0.080000 unclear");
});

test("closing prices change nothing but the gap to the close", () => {
  const plain = sweepsOf(chancesOf(16, 0.05));
  const closed = plain.map((each) => ({
    ...each,
    markets: each.markets.map((one) => ({ ...one, closingPricesMicros: [100_000, 900_000] })),
  }));
  const { forecasts, ...rest } = standings(closed);
  expect(rowOf({ forecasts }).vsClose.ci[0]).toBeGreaterThan(0);
  expect({ ...rest, forecasts: forecasts.map((row) => ({ ...row, vsClose: null })) }).toEqual(standings(plain));
});

test.each([0, 1, 2, 19, 36, 37])(
  "columns that are resampled together, the last of %i rows, have the digits that each has alone",
  (length) => {
    const [first, second, third] = [Math.sin, Math.cos, Math.sqrt].map((wave) =>
      Array.from({ length: 37 }, (_, index) => wave(index)),
    );
    const shorter = third.slice(0, length);
    const alone = [first, second, shorter].map((rows) =>
      rows.length > 0 ? bootstrapInterval(rows, standardRules) : null,
    );
    expect(bootstrapIntervals(first, second, shorter, standardRules)).toEqual(alone);
  },
);

describe("the wait", () => {
  test("is what the formula gives, and is 0 exactly when the claim stands", () => {
    const waits = new Set<number | null>();
    for (let seed = 1; seed <= 24; seed += 1) {
      const chances = chancesOf(2 + seed, [0.015, 0.03, 0.08, -0.02][seed % 4], seed);
      const roster = ["ann", "bob", "cat"].map(contestant);
      const sweeps = sweepsOf(chances).map((each) => ({ ...each, runs: [...each.runs, forecaster("cat", [])] }));
      const result = standingsOf(publicRecord({ roster, sweeps }));
      const [{ vsCrowd }, [pair]] = [rowOf(result), result.pairs];
      expect([vsCrowd.sweepsToVerdict, pair.sweepsToVerdict]).toEqual([
        waitByChances(chances),
        waitByChances(chances, 3),
      ]);
      expect(vsCrowd.sweepsToVerdict === 0).toBe(vsCrowd.confirmed);
      expect(pair.sweepsToVerdict === 0).toBe(pair.winner !== null);
      waits.add(vsCrowd.sweepsToVerdict);
    }
    expect([...waits]).toEqual(expect.arrayContaining([0, null]));
    expect(waits.size).toBeGreaterThan(12);
  });

  test("comes true on the day, if every sweep is like the first", () => {
    const day = Array.from({ length: 30 }, (_, index) => 0.53 + ((index % 5) - 2) / 10);
    const after = (days: number) => rowOf(standings(sweepsOf(Array(days).fill(day)))).vsCrowd;
    const days = 20 + after(20).sweepsToVerdict;
    expect(days).toBeGreaterThan(25);
    expect([after(days - 1).confirmed, after(days).confirmed]).toEqual([false, true]);
  });

  test("is the longer of the two readings', where the operator has voided bad days", () => {
    const [good, bad] = [chancesOf(20, 0.08), chancesOf(6, -0.06)];
    const result = standings(
      sweepsOf([...good, ...bad]).map((each, day) => (day < 20 ? each : { ...each, void: spoiled })),
    );
    const strictWait = waitByChances([...good, ...bad]);
    expect([waitByChances(good), strictWait > 0]).toEqual([0, true]);
    expect(rowOf(result).vsCrowd).toMatchObject({ verdict: "better", confirmed: false, sweepsToVerdict: strictWait });
    expect(result.pairs[0]).toMatchObject({ winner: null, sweepsToVerdict: strictWait });
  });

  const clear = () => sweepsOf(chancesOf(20, 0.1));
  const movedLater = (each) => ({
    ...each,
    markets: each.markets.map((one) => ({ ...one, pricesAtEndMicros: [700_000, 300_000] })),
  });
  /** Ann is right on each small event, and wrong on all the markets of one large one. */
  const lopsided = () =>
    chancesOf(20, 0.2).map((own, day) => {
      const markets = own.flatMap((_, index) => [even(`${day}-${index}a`), even(`${day}-${index}b`, "final")]);
      const answers = own.flatMap((chance) => [chance, 0.1]);
      return sweep(day, markets, [forecaster("ann", answers)]);
    });
  const daily = (day: number[]) => sweepsOf(Array(4).fill(day));
  test.each([
    ["too-few-events", () => sweepsOf(chancesOf(2, 0.2)), "too few events yet"],
    ["no-gap", () => daily(Array(10).fill(0.5)), "never: no gap"],
    ["no-interval", () => daily(Array(10).fill(0.6)), "none: constant gap"],
    ["too-far", () => daily([0.3, 0.3, 0.3, 0.3, 0.3, 0.9, 0.9, 0.9, 0.9, 0.91]), "over 1000 sweeps"],
    ["strict-reading", () => clear().map(movedLater), "strict reading denies"],
    ["bootstrap", lopsided, "bootstrap denies"],
  ])("has no figure, and says why: %s", (noEstimate, sweeps, words) => {
    const result = standings(sweeps());
    expect(rowOf(result).vsCrowd).toMatchObject({ confirmed: false, sweepsToVerdict: null, noEstimate });
    expect(describeStandings(result)).toMatch(new RegExp(`ANN .* pts: .* ${words}`));
  });

  test("is not promised in a slice, or to an agent that has retired", () => {
    const slice = standings(clear(), { season: 1 });
    expect([rowOf(slice).vsCrowd.sweepsToVerdict, slice.pairs[0].sweepsToVerdict]).toEqual([null, null]);
    expect(describeStandings(slice)).toContain("none in a slice");

    const early = standings(clear().slice(0, 10));
    expect(describePair(early.pairs[0], early)).toContain("A confirmed verdict in 4 sweeps, at this rate.");
    expect(describePair(early.pairs[0], { ...early, retired: ["bob"] })).toContain("a retired agent plays no more");
  });
});

test("the command tells a copy from an agent with views, within 80 columns, and repeats no figure", () => {
  const text = describeStandings(standings(sweepsOf(chancesOf(5, 0.01))));
  expect(text).toMatch(/BOB .* copies the price\n/);
  expect(text).toMatch(/ANN .* inconclusive\n/);
  expect(text).toMatch(/BOB +0\.0 pts: a copy +never: no gap/);
  expect(text).toContain("It cannot see what the market never learns.");
  expect(text).not.toMatch(/rank score|p[<=]0/i);
  expect(text.split("\n").filter((line) => line.length > 80)).toEqual([]);
});
