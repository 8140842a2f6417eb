import { describe, expect, test } from "vitest";
import { describePair } from "../../../src/cli/describe/pairs.js";
import { describeStandings } from "../../../src/cli/describe/standings.js";
import { pairOf } from "../../../src/contract/standings.js";
import { arithmeticByFormat } from "../../../src/record/legacy/arithmetic.js";
import { standingsOf } from "../../../src/record/stats/standings.js";
import { siteOf, wordsOf } from "../../site/sites.js";
import {
  contestant,
  forecaster,
  lockedOut,
  market,
  publicRecord,
  snapshot,
  sweep,
  swept,
  timeMs,
} from "../../support/invented-record.js";

const byOperator = { reason: "Spoiled.", atMs: 0 };
const isBad = (day: number) => day % 2 === 1;

/** 40 days of four markets at 0.5, all won by Yes. Bob copies the price, and Ann gives `chance` and 0.02 more in turn. */
function season(chance: (day: number) => number) {
  return Array.from({ length: 40 }, (_, day) => {
    const markets = [0, 1, 2, 3].map((index) => swept(market(`${day}-${index}`, { prices: [0.5, 0.5] })));
    const ann = markets.map((_, index) => chance(day) + 0.02 * (index % 2));
    return sweep(day, markets, [forecaster("ann", ann), forecaster("bob", [0.5, 0.5, 0.5, 0.5])]);
  });
}

/** Ann scores 0.16 and 0.1444 on good days, and 0.36 and 0.3364 on bad ones: 0.2502 in all, against the crowd's 0.25. */
const unskilled = () => season((day) => (isBad(day) ? 0.4 : 0.6));
const withBadDaysVoid = () => unskilled().map((each, day) => (isBad(day) ? { ...each, void: byOperator } : each));
const withMarketsVoid = (each) => ({ ...each, markets: each.markets.map((own) => ({ ...own, void: byOperator })) });

const standings = (sweeps, format: 2 | 3 = 3) =>
  standingsOf({ ...publicRecord({ sweeps }), arithmetic: arithmeticByFormat[format] });
const annIn = ({ forecasts }) => forecasts.find(({ agent }) => agent === "ann");

describe.each([
  ["sweeps", withBadDaysVoid, { sweeps: 20, markets: 0, excuses: 0 }],
  [
    "markets",
    () => unskilled().map((each, day) => (isBad(day) ? withMarketsVoid(each) : each)),
    { sweeps: 0, markets: 80, excuses: 0 },
  ],
])("voids of an agent's worst %s", (_, sweepsOf, operatorVoids) => {
  test("move its verdict, but confirm nothing", () => {
    const result = standings(sweepsOf());
    const strict = { meanDiff: expect.closeTo(0.0002, 9) };
    const vsCrowd = { meanDiff: expect.closeTo(-0.0978, 9), verdict: "better", confirmed: false, strict };
    expect(result).toMatchObject({
      forecasts: [{ agent: "ann", rankRange: [1, 2], vsCrowd }, { agent: "bob" }],
      forecastsByModel: [{ vsCrowd }, {}],
      pairs: [{ meanDiff: vsCrowd.meanDiff, winner: null, strict }],
      operatorVoids,
      orderWithoutVoids: [{ agent: "bob" }, { agent: "ann" }],
    });
    expect(annIn(result).vsCrowd.strict.interval).toEqual(annIn(standings(unskilled())).vsCrowd.sequence);
    expect(pairOf(result.pairs, "bob", "ann").strict.meanDiff).toBeCloseTo(-0.0002, 9);
  });

  test("still confirm in format 2", () => {
    expect(standings(sweepsOf(), 2)).toMatchObject({
      forecasts: [{ vsCrowd: { confirmed: true } }, {}],
      pairs: [{ winner: "ann" }],
    });
  });
});

test("a claim that holds both ways survives a void, and one that only the strict reading holds is not made", () => {
  const withFirstVoid = (days: number) =>
    standings(season(() => 0.6).map((each, day) => (day < days ? { ...each, void: byOperator } : each)));
  expect(withFirstVoid(1)).toMatchObject({
    forecasts: [{ vsCrowd: { confirmed: true } }, {}],
    pairs: [{ winner: "ann" }],
    orderWithoutVoids: null,
  });
  const tooFewLeft = withFirstVoid(30);
  expect(tooFewLeft.pairs[0].strict.interval[1]).toBeLessThan(0);
  expect(tooFewLeft).toMatchObject({ forecasts: [{ vsCrowd: { confirmed: false } }, {}], pairs: [{ winner: null }] });
});

test("each model's strict reading has its own void sweeps, and no other model's", () => {
  const sweeps = withBadDaysVoid();
  for (const [day, { runs }] of sweeps.entries()) if (isBad(day)) runs[0].requestedModel = "ann-2";
  const result = standings(sweeps);
  expect(annIn(result).vsCrowd.confirmed).toBe(false);
  expect(result.forecastsByModel[0].vsCrowd.strict.meanDiff).toBeCloseTo(-0.0978, 9);
});

test("a slice undoes the voids within it, and a pre-season void is not counted", () => {
  const sweeps = [sweep(-1, [swept("early")], [forecaster("ann", [0.1])], { void: byOperator }), ...withBadDaysVoid()];
  const record = publicRecord({ sweeps });
  expect(standingsOf(record).operatorVoids.sweeps).toBe(20);
  const slice = standingsOf(record, { since: sweeps.at(-2).date });
  expect(slice.operatorVoids.sweeps).toBe(1);
  expect(annIn(slice).vsCrowd.strict).toEqual({ meanDiff: expect.closeTo(0.0002, 9), interval: null });
});

test("an agent that copies a later price beats its rival, but not the crowd", () => {
  const sweeps = season(() => 0.6);
  // The last market keeps its first price, as one does whose seal has no later price.
  for (const own of sweeps.flatMap(({ markets }) => markets).slice(0, -1)) own.pricesAtEndMicros = [620_000, 380_000];
  const result = standings(sweeps);
  const strict = { meanDiff: expect.closeTo((80 * (0.16 - 0.1444) + (0.1444 - 0.25)) / 160, 9) };
  expect(annIn(result).vsCrowd).toMatchObject({ verdict: "better", confirmed: false, strict });
  expect(result.pairs[0].winner).toBe("ann");
});

describe("an agent that answers one sweep of five", () => {
  const excusedMiss = () => forecaster("ann", [null, null, null, null], { excused: byOperator });
  const sweepsWith = (run) =>
    season(() => 0.6).map((each, day) => (day % 5 === 0 ? each : { ...each, runs: [run(), each.runs[1]] }));

  test.each([
    ["exits 75", () => ({ ...lockedOut("ann"), selfReported: true })],
    ["is excused", excusedMiss],
    ["exits 75, and is excused", () => ({ ...lockedOut("ann"), selfReported: true, excused: byOperator })],
  ])("has no rank if it %s in the rest, though it had in format 2", (_, run) => {
    const result = standings(sweepsWith(run));
    expect(annIn(result)).toMatchObject({ rank: null, coverage: 1, answered: 0.2 });
    expect(describeStandings(result)).toContain("ANN: 128 excused or reported lost");
    expect(annIn(standings(sweepsWith(run), 2)).rank).toBe(1);
  });

  test("keeps its rank if infrastructure took the rest", () => {
    expect(annIn(standings(sweepsWith(() => lockedOut("ann"))))).toMatchObject({ rank: 1, answered: 1 });
  });

  test("is said to owe its rank to the operator, who voided the rest", () => {
    const sweeps = sweepsWith(excusedMiss).map((each, day) => (day % 5 === 0 ? each : { ...each, void: byOperator }));
    expect(describeStandings(standings(sweeps))).toContain(
      "The operator voided 32 sweeps, and excused 32 runs. Without that, the order is BOB, with no rank for ANN.",
    );
  });
});

describe("a range of ranks covers both readings", () => {
  const rangesOf = (sweeps, format: 2 | 3 = 3) => standings(sweeps, format).forecasts.map((row) => row.rankRange);
  const homeOf = (sweeps, parts = {}) =>
    wordsOf(siteOf(snapshot({ sweeps, ...parts, takenAtMs: timeMs(40) })), "index.html");
  const unsure = "ANN ranks first so far, but the strict reading does not confirm that place.";

  test("if voids give the leader its rank", () => {
    const silent = forecaster("ann", [null, null, null, null]);
    const sweeps = season(() => 0.7).map((each, day) =>
      day < 30 ? each : { ...each, void: byOperator, runs: [silent, each.runs[1]] },
    );
    expect(standings(sweeps).pairs[0].winner).toBe("ann");
    expect(rangesOf(sweeps).join(" ")).toBe("1,2 1,2");
    expect(rangesOf(sweeps, 2).join(" ")).toBe("1,1 2,2");
    expect(homeOf(sweeps)).toContain(unsure);
  });

  test("if voids take a rival's rank", () => {
    // Cy answers 32 sweeps of 40 as Ann does, and 31 of the 39 that are left.
    const sweeps = season(() => 0.7).map((each, day) => {
      const cy = forecaster("cy", day < 32 ? [0.7, 0.72, 0.7, 0.72] : [null, null, null, null]);
      return { ...each, void: day === 0 ? byOperator : null, runs: [...each.runs, cy] };
    });
    const roster = ["ann", "bob", "cy"].map(contestant);
    const { forecasts } = standingsOf(publicRecord({ sweeps, roster }));
    expect(forecasts.map(({ rankRange }) => rankRange)).toEqual([[1, 2], [2, 3], null]);
    expect(homeOf(sweeps, { roster })).toContain(unsure);
  });
});

test("the site and the commands say what was voided, and claim nothing that rests on it", () => {
  const voids = "The operator voided 20 sweeps. Without that, the order is BOB, ANN.";
  const site = siteOf(snapshot({ sweeps: withBadDaysVoid(), takenAtMs: timeMs(40) }));
  expect(wordsOf(site, "index.html")).toContain(
    `no agent is confirmed better or worse than the market. ANN ranks first so far, but against BOB the strict reading confirms nothing. ${voids}`,
  );
  const pages = Object.keys(site.contents()).filter((path) => /^(agents|pairs)\/.*ann/.test(path));
  expect(pages.map((path) => wordsOf(site, path).includes(voids))).toEqual([true, true]);
  expect(Object.values(site.contents()).join()).not.toMatch(/ANN beats|>confirmed better/);
  const { agents, pairs, operator_voids } = site.json("data/metrics.json").forecast_accuracy;
  expect([agents[0].vs_crowd.strict.mean_diff, pairs[0].strict.mean_diff, agents[0].answered]).toEqual([2e-4, 2e-4, 1]);
  expect(operator_voids).toEqual({ sweeps: 20, markets: 0, excuses: 0 });

  const result = standings(withBadDaysVoid());
  expect(describeStandings(result)).toContain(voids);
  expect(describePair(result.pairs[0], result)).toContain("ANN vs BOB: not confirmed by the strict reading.");
  expect(describeStandings(standings(unskilled()))).not.toContain("operator");
});
