import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { standardRules } from "../../../src/contract/rules.js";
import { dayMs } from "../../../src/contract/units.js";
import { arithmeticByFormat } from "../../../src/record/legacy/arithmetic.js";
import { groupBy } from "../../../src/record/stats/aggregate.js";
import { bootstrapInterval } from "../../../src/record/stats/bootstrap.js";
import { forecastTableOf } from "../../../src/record/stats/forecast-table.js";
import { isoWeekOf } from "../../../src/record/stats/iso-week.js";
import { signTestP } from "../../../src/record/stats/sign-test.js";
import { forecaster, market, publicRecord, sweep, swept } from "../../support/invented-record.js";
import { outsideData, testWithOutsideData } from "../../support/outside-data.js";

test("the interval of the twenty squares is the published one", () => {
  const rows = Array.from({ length: 20 }, (_, index) => ((index + 1) / 20) ** 2);
  const [low, high] = bootstrapInterval(rows, standardRules);
  expect(low).toBeCloseTo(0.224, 14);
  expect(high).toBeCloseTo(0.496, 14);
});

test("the bootstrap gives the digits of one unbroken Mulberry32 stream, for any seed and count", () => {
  const stream = (seed: number) => {
    let state = BigInt(seed);
    const word = (value: bigint) => BigInt.asUintN(32, value);
    return () => {
      state = word(state + 0x6d2b79f5n);
      let t = word((state ^ (state >> 15n)) * (state | 1n));
      t ^= word(t + (t ^ (t >> 7n)) * (t | 61n));
      return Number(t ^ (t >> 14n));
    };
  };
  const first = stream(20261009);
  expect([first(), first(), first()]).toEqual([1068550449, 1794724683, 176315227]);

  const rows = Array.from({ length: 37 }, (_, index) => Math.sin(index));
  const next = stream(2 ** 32 - 1);
  const draw = () => rows[Math.floor((37 * next()) / 2 ** 32)];
  const means = Array.from({ length: 400 }, () => rows.reduce((sum) => sum + draw(), 0) / 37).sort((a, b) => a - b);
  expect(bootstrapInterval(rows, { bootstrap_seed: 2 ** 32 - 1, bootstrap_resamples: 400 })).toEqual([
    means[10],
    means[390],
  ]);
});

test.each([
  [10, 0, 0.001953125, 15],
  [8, 2, 0.109375, 15],
  [60, 40, 0.0568879, 7],
  [5100, 4900, 0.0465855, 7],
  [1, 1, 1, 15],
  [0, 0, 1, 15],
  [50_000, 50_000, 1, 15],
])("a sign test of %i against %i gives %f, whatever the ties", (below, above, p, digits) => {
  const differences = [...Array(below).fill(-0.1), ...Array(above).fill(0.1), 0, 1e-13, -1e-13, 1e-13];
  expect(signTestP(differences)).toBeCloseTo(p, digits);
});

test.each([
  ["2026-10-09", "2026-W41"],
  ["2026-10-11T23:59:59Z", "2026-W41"],
  ["2026-10-12", "2026-W42"],
  ["2027-01-03", "2026-W53"],
  ["2024-12-30", "2025-W01"],
])("%s is in week %s", (time, week) => {
  expect(isoWeekOf(Date.parse(time))).toBe(week);
});

testWithOutsideData("real forecasts get the statistics that SciPy gives them", () => {
  const read = (name: string) =>
    readFileSync(outsideData(`forecastbench/${name}.jsonl`), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const markets = new Map(read("markets").map((row) => [row.id, row]));
  const days = [...groupBy(read("forecasts"), (row) => row.market_id.slice(0, 10))].sort();
  const sweeps = days.map(([date, rows]) =>
    sweep(
      (Date.parse(date) - Date.parse(days[0][0])) / dayMs,
      rows.map(({ market_id }) => {
        const row = markets.get(market_id);
        return swept(market(market_id, { prices: row.prices, event: `${row.source}:${row.market}` }), row.winner);
      }),
      [
        forecaster(
          "ann",
          rows.map((row) => row.probability),
        ),
      ],
    ),
  );

  // The reference sequence is that of format 1, which does not allow for a day's forecasts moving together.
  const { n, brier, ci, vsCrowd } = forecastTableOf({ ...publicRecord({ sweeps }), arithmetic: arithmeticByFormat[1] })
    .rows[0];

  const within = (actual: number, expected: number, tolerance: number) =>
    expect(Math.abs(actual - expected)).toBeLessThan(tolerance);
  expect(n).toBe(1967);
  within(brier, 0.0832827, 1e-7);
  within(ci[0], 0.07589, 0.001);
  within(ci[1], 0.09087, 0.001);
  within(brier - vsCrowd.meanDiff, 0.0929966, 1e-7);
  within(vsCrowd.meanDiff, -0.0097139, 1e-7);
  within(vsCrowd.ci[0], -0.0133, 0.001);
  within(vsCrowd.ci[1], -0.00618, 0.001);
  within(vsCrowd.signTestP, 7.26669e-66, 1e-71);
  within(vsCrowd.sequence[0], -0.019262, 1e-7);
  within(vsCrowd.sequence[1], -0.0040346, 1e-7);
  expect(vsCrowd).toMatchObject({ events: 1131, verdict: "better", confirmed: true });
});
