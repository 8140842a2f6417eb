import { expect, test } from "vitest";
import { standardRules } from "../../../src/contract/rules.js";
import { pairOf } from "../../../src/contract/standings.js";
import { claimInterval, confidenceSequence } from "../../../src/record/stats/confidence-sequence.js";
import { summariseByEvent } from "../../../src/record/stats/event-summary.js";
import { standingsOf } from "../../../src/record/stats/standings.js";
import { sweepVoidEffect } from "../../../src/record/stats/void-effects.js";
import { pairVerdictWords } from "../../../src/text/pairs.js";
import { claimChangeSentences } from "../../../src/text/standings.js";
import { contestant, forecaster, publicRecord, sweep, swept, timeMs } from "../../support/invented-record.js";

const [ann, bob] = ["ann", "bob"];

function radiusOf([low, high]: number[]) {
  return (high - low) / 2;
}

/** Ten markets a day, all won by Yes, each agent giving the winner `chance(event)`. */
function sweepsOf(days: number, chances: Record<string, (event: number) => number | null>) {
  return Array.from({ length: days }, (_, day) => {
    const events = Array.from({ length: 10 }, (_, index) => 10 * day + index);
    const runs = Object.entries(chances).map(([agent, chance]) => forecaster(agent, events.map(chance)));
    return sweep(
      day,
      events.map((event) => swept(`m${event}`)),
      runs,
    );
  });
}

function season(days: number, chances: Record<string, (event: number) => number | null>) {
  return publicRecord({
    roster: Object.keys(chances).map(contestant),
    sweeps: sweepsOf(days, chances),
    takenAtMs: timeMs(days),
  });
}

// Reference values that were worked out in Python, apart from this code.
const fourAgents = {
  a: (i: number) => 0.5 + (((7 * i) % 11) - 2) / 25,
  b: (i: number) => 0.5 + (((5 * i) % 13) - 4) / 25,
  c: (i: number) => 0.5 + ((i % 3) + (Math.floor(i / 10) % 4) - 1.5) / 25,
  d: (i: number) => 0.5 + ((i % 7) - 5) / 25,
};

test("the small reference example has its mean, variances and radius, and makes no claim", () => {
  const groups = { eventOf: [0, 1, 2, 3, 4, 5], sweepOf: [0, 0, 0, 1, 1, 2] };
  const summary = summariseByEvent(Float64Array.of(0.1, -0.05, 0.2, 0, -0.1, 0.15), groups);
  expect(summary.mean).toBeCloseTo(0.05, 6);
  expect(Math.sqrt(summary.eventVariance)).toBeCloseTo(0.118322, 6);
  expect(Math.sqrt(summary.sweepVariance)).toBeCloseTo(0.122474, 6);
  expect(radiusOf(confidenceSequence(summary.mean, summary.sweepVariance, 6, 3))).toBeCloseTo(0.487903, 6);
  expect(claimInterval(summary, standardRules, 3)).toBeNull();
});

test("the whole reference example has its differences, radii, claims and ranges", () => {
  const { pairs, forecasts } = standingsOf(season(28, fourAgents));
  expect(pairs.map((p) => [p.a, p.b, p.meanDiff.toFixed(6), radiusOf(p.interval).toFixed(6), p.winner])).toEqual([
    ["a", "b", "-0.038766", "0.035376", "a"],
    ["a", "c", "-0.054463", "0.031180", "a"],
    ["a", "d", "-0.182457", "0.029951", "a"],
    ["b", "c", "-0.015697", "0.033688", null],
    ["b", "d", "-0.143691", "0.034883", "b"],
    ["c", "d", "-0.127994", "0.032117", "c"],
  ]);
  expect(pairs[0]).toMatchObject({ n: 280, events: 280, sweeps: 28 });
  expect(forecasts.map(({ agent, brier, rankRange }) => [agent, brier.toFixed(6), rankRange])).toEqual([
    ["a", "0.160343", [1, 1]],
    ["b", "0.199109", [2, 3]],
    ["c", "0.214806", [2, 3]],
    ["d", "0.342800", [4, 4]],
  ]);
});

test("an event is one observation, of the first sweep in which the pair has a score for it", () => {
  const groups = { eventOf: [0, 1, 1, 0, 1, 2], sweepOf: [0, 0, 0, 1, 1, 2] };
  // Event 1 has the mean 0.3, in sweep 0. Event 0 has 0.1, in sweep 1. The last sweep has nothing.
  const summary = summariseByEvent(Float64Array.of(Number.NaN, 0.2, 0.3, 0.1, 0.4, Number.NaN), groups);
  expect(summary).toMatchObject({ markets: 4, events: 2, sweeps: 2, mean: expect.closeTo(0.2, 12) });
});

test("nothing is claimed or confirmed before 14 sweeps, however wide the gap", () => {
  const chances = { ann: (i: number) => 0.9 + (i % 7) / 100, bob: (i: number) => 0.1 + (i % 3) / 100 };
  const [early, late] = [13, 14].map((days) => standingsOf(season(days, chances)));
  expect([early.pairs[0].interval, early.forecasts[0].vsCrowd.confirmed]).toEqual([null, false]);
  expect([late.pairs[0].winner, late.forecasts[0].vsCrowd.confirmed]).toEqual([ann, true]);
});

test("a gap that never varies makes no claim", () => {
  const { pairs } = standingsOf(season(20, { ann: () => 0.9, bob: () => 0.3 }));
  expect(pairs).toMatchObject([{ meanDiff: expect.closeTo(-0.48, 12), interval: null, winner: null }]);
});

test("an unranked agent has no range, and its wins do not move the others'", () => {
  const { pairs, forecasts } = standingsOf(
    season(28, { ...fourAgents, a: (i) => (i % 2 ? null : 0.9 + (i % 3) / 50) }),
  );
  expect(pairs.slice(0, 3)).toMatchObject(Array(3).fill({ n: 140, winner: "a" }));
  expect(forecasts.map(({ agent, rankRange }) => [agent, rankRange])).toEqual([
    ["b", [1, 2]],
    ["c", [1, 2]],
    ["d", [3, 3]],
    ["a", null],
  ]);
});

test("the number of pairs does not fall when a contestant leaves, or when its only sweep is voided", () => {
  const record = season(28, { ann: fourAgents.a, bob: fourAgents.b });
  const last = sweep(28, [swept("last")], [forecaster("cat", [0.5])], { void: { reason: "Spoiled.", atMs: 0 } });
  const withCat = publicRecord({
    sweeps: [...sweepsOf(28, { ann: fourAgents.a, bob: fourAgents.b }), last],
    everyContestant: [ann, bob, "cat"].map(contestant),
  });
  // The logarithm's term for 280 events, with one pair and with three.
  const logarithm = (pairs: number) => Math.log((pairs * Math.sqrt(280 * 0.015872309 + 1)) / 0.05);
  const ratio = radiusOf(standingsOf(withCat).pairs[0].interval) / radiusOf(standingsOf(record).pairs[0].interval);
  expect(ratio).toBeCloseTo(Math.sqrt(logarithm(3) / logarithm(1)), 6);
});

test("a slice claims and confirms nothing", () => {
  const { slice, pairs, forecasts } = standingsOf(season(28, fourAgents), { season: 1 });
  expect(slice).toEqual({ season: 1, exploratory: true });
  expect(pairs).toMatchObject(Array(6).fill({ n: 280, interval: null, winner: null }));
  expect(forecasts).toMatchObject(Array(4).fill({ rankRange: null, vsCrowd: { confirmed: false, sequence: null } }));
});

test("a pair can be turned round, and is said in words", () => {
  const standings = standingsOf(season(28, fourAgents));
  const turned = pairOf(standings.pairs, "d", "a");
  expect(turned).toMatchObject({ a: "d", b: "a", meanDiff: expect.closeTo(0.182457, 6), winner: "a" });
  expect(turned.interval).toEqual([expect.closeTo(0.152506, 5), expect.closeTo(0.212408, 5)]);
  expect(pairVerdictWords(turned, standings)).toBe("A beats D");
  expect(pairVerdictWords(pairOf(standings.pairs, "b", "c"), standings)).toBe("too close to call after 280 events");
});

test("a void that ends a claim says so, though no rank moves", () => {
  const record = season(14, { ann: (i) => 0.9 + (i % 7) / 100, bob: (i) => 0.1 + (i % 3) / 100 });
  const changes = sweepVoidEffect(record, { ...record.sweeps[0], void: { reason: "Spoiled.", atMs: 0 } });
  expect(claimChangeSentences(changes)).toEqual([
    "ANN no longer beats BOB.",
    "ANN's verdict against the crowd: better (confirmed) → better (unconfirmed).",
    "ANN's range of ranks: 1 → 1–2.",
    "BOB's verdict against the crowd: worse (confirmed) → worse (unconfirmed).",
    "BOB's range of ranks: 2 → 1–2.",
  ]);
});
