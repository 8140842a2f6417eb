import { describe, expect, test } from "vitest";
import { standingsOf } from "../../../src/record/stats/standings.js";
import {
  bettor,
  contestant,
  forecaster,
  lockedOut,
  market,
  publicRecord,
  round,
  sweep,
  swept,
  timeMs,
} from "../../support/invented-record.js";

const spoiled = { reason: "Spoiled.", atMs: 0 };
const even = (id: string, overrides = {}) => swept(market(id, { prices: [0.5, 0.5], ...overrides }));

function rowsOf(sweeps, keys = ["ann", "bob"]) {
  const { forecasts } = standingsOf(publicRecord({ roster: keys.map(contestant), sweeps }));
  return Object.fromEntries(forecasts.map((row) => [row.agent, row]));
}

test("three agents with the same knowledge have the same rank score, whether they copy, skip or claim an outage", () => {
  const keys = ["copier", "skipper", "quitter"];
  const outage = { ...lockedOut("quitter"), selfReported: true };
  const sweeps = [0, 1, 2, 3].map((day) =>
    sweep(
      day,
      [even(`m${day}`)],
      keys.map((key) => forecaster(key, [0.8])),
    ),
  );
  sweeps.push(sweep(4, [even("m4")], [forecaster("copier", [0.5]), forecaster("skipper", [null]), outage]));
  const { copier, skipper, quitter } = rowsOf(sweeps, keys);
  // Each gains 0.25 - 0.04 on four of five markets.
  for (const { rankScore } of [copier, skipper, quitter]) expect(rankScore).toBeCloseTo(-0.168, 12);
  expect(skipper).toMatchObject({ coverage: 0.8, vsCrowd: { meanDiff: expect.closeTo(-0.21, 12) } });
  expect(quitter).toMatchObject({
    coverage: 1,
    offered: 4,
    lostToInfrastructure: 1,
    vsCrowd: { meanDiff: expect.closeTo(-0.21, 12) },
  });
});

test("the table goes by rank score, so a better mean on fewer markets can lose", () => {
  const markets = [1, 2, 3, 4, 5].map((id) => even(`m${id}`));
  const { ann, bob } = rowsOf([
    sweep(0, markets, [forecaster("ann", [0.85, 0.85, 0.85, 0.85, null]), forecaster("bob", Array(5).fill(0.8))]),
  ]);
  expect(ann.vsCrowd.meanDiff).toBeLessThan(bob.vsCrowd.meanDiff);
  expect([ann.rank, bob.rank]).toEqual([2, 1]);
});

test("a day that other evidence shows to be lost is not offered", () => {
  const sweeps = [sweep(0, [even("a")], [forecaster("ann", [0.8])]), sweep(1, [even("b")], [lockedOut("ann")])];
  expect(rowsOf(sweeps).ann.rankScore).toBeCloseTo(-0.21, 12);
});

test("an excused run's misses are lost to infrastructure, and its bad forecasts still count", () => {
  const markets = [even("a"), even("b"), even("c")];
  const { ann } = rowsOf([sweep(0, markets, [forecaster("ann", [0.1, null, null], { excused: spoiled })])]);
  expect(ann).toMatchObject({
    n: 1,
    offered: 1,
    coverage: 1,
    lostToInfrastructure: 2,
    rankScore: expect.closeTo(0.56, 12),
  });
});

test("an excuse is evidence for a run that only the agent had called lost", () => {
  const outage = { ...lockedOut("ann"), selfReported: true, excused: spoiled };
  const sweeps = [sweep(0, [even("a")], [forecaster("ann", [0.8])]), sweep(1, [even("b")], [outage])];
  expect(rowsOf(sweeps).ann.rankScore).toBeCloseTo(-0.21, 12);
});

test("a void sweep and a void market are in nobody's score, nor the crowd's", () => {
  const runs = () => [forecaster("ann", [0.8, 0.1]), forecaster("bob", [0.5, null])];
  const sweeps = [
    sweep(0, [even("a"), { ...even("b"), void: spoiled }], runs()),
    sweep(1, [even("c"), even("d")], runs(), { void: spoiled }),
  ];
  expect(standingsOf(publicRecord({ sweeps }))).toMatchObject({
    sweeps: 1,
    crowdForecast: { n: 1 },
    forecasts: [
      { agent: "ann", n: 1, brier: expect.closeTo(0.04, 12) },
      { agent: "bob", n: 1, coverage: 1 },
    ],
  });
});

describe("slices", () => {
  const second = "2026-10-19";
  const played = (day: number, overrides = {}) =>
    sweep(
      day,
      [even(`s${day}`, { category: "Sports" }), even(`p${day}`, { category: "Politics" })],
      [forecaster("ann", [0.8, 0.6])],
      overrides,
    );
  const record = publicRecord({
    sweeps: [played(-1), played(0), played(5), played(12, { season: second })],
    rounds: [
      round(1, "Yes", [bettor("ann", "Yes", 110)], {
        season: null,
        startedAtMs: timeMs(-1),
        market: market("r1", { category: "Sports" }),
      }),
      round(2, "Yes", [bettor("ann", "Yes", 120)], { market: market("r2", { category: "Politics" }) }),
      round(3, "Yes", [bettor("ann", "Yes", 140)], {
        season: second,
        startedAtMs: timeMs(12),
        market: market("r3", { category: "Sports" }),
      }),
    ],
  });
  record.ruleBook.seasons.push(second, "2030-01-01");

  test.each([
    [{}, 6, 0.1, 60],
    [{ season: 1 }, 4, 0.1, 20],
    [{ season: 2 }, 2, 0.1, 40],
    [{ since: "2026-10-14" }, 4, 0.1, 40],
    [{ category: " sports" }, 3, 0.04, 40],
    [{ season: 1, category: "Politics" }, 2, 0.16, 20],
    [{ preSeason: true }, 2, 0.1, 10],
  ])("%j has its own forecasts and bets", (slice, n, brier, profit) => {
    const { forecasts, betting } = standingsOf(record, slice);
    expect(forecasts[0]).toMatchObject({ agent: "ann", n, coverage: 1, brier: expect.closeTo(brier, 12) });
    expect(betting[0]).toMatchObject({ agent: "ann", profit });
  });

  test.each([
    [{ season: 3 }, "Season 3 has not begun. This is Season 2."],
    [{ category: "Sprots" }, "Choose one of: Politics, Sports."],
    [{ season: 1, preSeason: true }, "Pre-season is in no season."],
  ])("%j is refused", (slice, message) => {
    expect(() => standingsOf(record, slice)).toThrow(message);
  });
});
