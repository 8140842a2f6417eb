import { expect, test } from "vitest";
import { blameForRoundRun, blameForSweepRun, isSelfReported } from "../../../src/record/rules/blame.js";

const login = { cause: "login", detail: "Not signed in.", resetsAtMs: null } as const;
const venue = { cause: "venue", detail: "HTTP 503", resetsAtMs: null } as const;
const cpu = { starvedMs: 0, uses: [], tookTheCpu: [] };

/** A clock of 300 s, with stalls from and until these seconds. */
function timed(spans: number[][], lastWordSeconds: number | null = null) {
  const stalls = spans.map(([from, until]) => ({
    fromMs: from * 1000,
    untilMs: until * 1000,
    lengthMs: (until - from) * 1000,
  }));
  return { allowanceMs: 300_000, stalls, lastWordMs: lastWordSeconds && lastWordSeconds * 1000 };
}

test.each([
  ["bets and ends", "finished", {}, { hasBet: true }, "done", null],
  ["bets, then loses its login", "crashed", { failure: login }, { hasBet: true }, "done", login],
  ["bets, then a void stops it", "stopped", {}, { hasBet: true, isHalted: true }, "done", null],
  ["ends with no bet", "finished", {}, {}, "crash", null],
  ["crashes", "crashed", {}, {}, "crash", null],
  ["runs out of time", "stopped", {}, {}, "timeout", null],
  ["runs out of time retrying its vendor", "stopped", { failure: login }, {}, "infra", login],
  ["cannot reach the venue", "finished", {}, { venueFailure: venue }, "infra", venue],
  ["meets two failures", "crashed", { failure: login }, { venueFailure: venue }, "infra", login],
  [
    "is stopped by a void, which breaks its connection",
    "stopped",
    { failure: login },
    { isHalted: true },
    "infra",
    null,
  ],
  ["crashes by itself just before a void", "crashed", {}, { isHalted: true }, "crash", null],
] as const)("in a round, an agent that %s", (_, exit, ending, facts, blamed, failure) => {
  const usual = { hasBet: false, isHalted: false, venueFailure: null, timing: timed([]) };
  expect(blameForRoundRun({ cpu, ...usual, ...facts, ending: { exit, failure: null, ...ending } })).toEqual({
    exit: blamed,
    failure,
  });
});

test.each([
  ["answers everything", "finished", null, 30, false, "done"],
  ["answers nothing", "finished", null, 0, false, "done"],
  ["crashes", "crashed", null, 0, false, "crash"],
  ["runs out of time", "stopped", null, 10, false, "timeout"],
  ["loses its login with one market to go", "crashed", login, 29, false, "infra"],
  ["loses its login after a whole answer", "crashed", login, 30, false, "crash"],
  ["is stopped with the engine before it answers", "stopped", null, 0, true, undefined],
  ["is stopped with the engine after it answers", "stopped", null, 30, true, "timeout"],
] as const)("in a sweep, an agent that %s", (_, exit, failure, forecasts, isHalted, blamed) => {
  expect(
    blameForSweepRun({ cpu, ending: { exit, failure }, forecasts, markets: 30, isHalted, timing: timed([]) })?.exit,
  ).toBe(blamed);
});

test.each([
  ["under a tenth of the clock", [[10, 39]], null, "timeout", "timeout"],
  ["a tenth of the clock", [[10, 40]], null, "infra", "timeout"],
  [
    "a tenth of the clock in all",
    [
      [10, 25],
      [100, 115],
    ],
    null,
    "infra",
    "timeout",
  ],
  ["two seconds across the deadline", [[299, 301]], 200, "timeout", "timeout"],
  ["over two seconds across the deadline", [[299, 302]], 200, "infra", "timeout"],
  ["a minute after the deadline", [[300.1, 360]], null, "timeout", "timeout"],
  ["a second across the deadline, after which the agent's word is read", [[299.5, 300.5]], 300.5, "infra", "infra"],
  ["a second long before the deadline, with a word that is plainly late", [[10, 11]], 300.1, "timeout", "timeout"],
])("a stall of %s", (_, spans, lastWord, withoutBetOrWholeAnswer, withWholeAnswer) => {
  const facts = {
    ending: { exit: "stopped", failure: null },
    isHalted: false,
    timing: timed(spans, lastWord),
  } as const;
  expect(blameForRoundRun({ cpu, ...facts, hasBet: false, venueFailure: null }).exit).toBe(withoutBetOrWholeAnswer);
  expect(blameForRoundRun({ cpu, ...facts, hasBet: true, venueFailure: null }).exit).toBe("done");
  expect(blameForSweepRun({ cpu, ...facts, forecasts: 29, markets: 30 })?.exit).toBe(withoutBetOrWholeAnswer);
  expect(blameForSweepRun({ cpu, ...facts, forecasts: 30, markets: 30 })?.exit).toBe(withWholeAnswer);
});

test("exit 75 is the only evidence unless the engine also stood still", () => {
  const ending = { exit: "crashed", failure: { cause: "vendor-outage", detail: "exit 75", resetsAtMs: null } } as const;
  const isOwnWord = (spans) => {
    const { failure } = blameForSweepRun({
      cpu,
      ending,
      isHalted: false,
      forecasts: 0,
      markets: 30,
      timing: timed(spans),
    });
    return isSelfReported({ cli: "command", exitCode: 75, failure });
  };
  expect([isOwnWord([]), isOwnWord([[0, 60]])]).toEqual([true, false]);
});

test("beside a stall, a run that the host killed keeps its cause, and one that used too much has no excuse", () => {
  const killed = { cause: "sandbox", detail: "The host ran out of memory.", resetsAtMs: null };
  const blamesOf = (ending) => {
    const facts = {
      cpu,
      ending: { exit: "crashed", failure: null, ...ending },
      isHalted: false,
      timing: timed([[10, 90]]),
    };
    return [
      blameForRoundRun({ ...facts, hasBet: false, venueFailure: null }),
      blameForSweepRun({ ...facts, forecasts: 0, markets: 30 }),
    ];
  };
  expect(blamesOf({ failure: killed })).toEqual(Array(2).fill({ exit: "infra", failure: killed }));
  expect(blamesOf({ usedTooMuch: true })).toEqual(Array(2).fill({ exit: "crash", failure: null }));
  expect(blamesOf({ usedTooMuch: true, failure: login })).toEqual(Array(2).fill({ exit: "infra", failure: login }));
});
