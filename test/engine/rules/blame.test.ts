import { expect, test } from "vitest";
import { blameForRoundRun, blameForSweepRun } from "../../../src/engine/rules/blame.js";

const login = { cause: "login", detail: "Not signed in.", resetsAtMs: null } as const;
const venue = { cause: "venue", detail: "HTTP 503", resetsAtMs: null } as const;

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
  const usual = { hasBet: false, isHalted: false, venueFailure: null };
  expect(blameForRoundRun({ ...usual, ...facts, ending: { exit, failure: null, ...ending } })).toEqual({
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
  expect(blameForSweepRun({ ending: { exit, failure }, forecasts, markets: 30, isHalted })?.exit).toBe(blamed);
});
