import { expect, test } from "vitest";
import { blameForRoundRun, blameForSweepRun } from "../../../src/record/rules/blame.js";
import { starvedMsOf } from "../../../src/record/rules/starvation.js";

test.each([
  ["beside 16 loops on one core", 30, 500, 1 / 2, 500],
  ["with exactly half of its share", 125, 500, 1 / 2, 0],
  ["as one of twelve on two cores", 83, 500, 2 / 12, 0],
  ["while it waits for its vendor", 1, 2, 1 / 2, 0],
  ["with one thread, on a host with cores to spare", 490, 500, 16, 0],
  ["ready for only a part of the span", 5, 100, 1 / 2, 100],
])("a run %s", (_, cpuMs, readyMs, equalShareCores, starvedMs) => {
  expect(starvedMsOf({ cpuMs, readyMs, equalShareCores, cpuWaitMs: readyMs - cpuMs })).toBe(starvedMs);
});

const uses = [
  { name: "Meek", cpuMs: 700 },
  { name: "Hog", cpuMs: 11_000 },
];
const factsOf = (exit: string, starvedMs: number) => ({
  ending: { exit, failure: null },
  isHalted: false,
  timing: { allowanceMs: 300_000, stalls: [], lastWordMs: null },
  cpu: { starvedMs, uses, tookTheCpu: [] },
});

test.each([
  ["stopped", 30_000, false, "infra"],
  ["stopped", 29_999, false, "timeout"],
  ["crashed", 200_000, false, "crash"],
  ["stopped", 200_000, true, "done"],
])("a round's run that %s, starved for %i ms, with a bet: %s", (exit, starvedMs, hasBet, blamed) => {
  expect(blameForRoundRun({ ...factsOf(exit, starvedMs), hasBet, venueFailure: null }).exit).toBe(blamed);
});

test("a starved sweep's run is lost only if its answer is not whole, and the failure names who used the most", () => {
  const blameWith = (forecasts: number) => blameForSweepRun({ ...factsOf("stopped", 30_000), forecasts, markets: 30 });
  expect(blameWith(29)).toMatchObject({
    exit: "infra",
    failure: { cause: "sandbox", detail: expect.stringContaining("Hog used the most: 11.0 s") },
  });
  expect(blameWith(30)).toEqual({ exit: "timeout", failure: null });
});
