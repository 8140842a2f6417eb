import { expect, test } from "vitest";
import type { LogLine } from "../../../src/contract/engine-log.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { nowMs } from "../records.js";

test("the log marks trouble in words, a filter reaches its oldest lines, and repeated lines are told apart", async () => {
  const polled: LogLine = { atMs: nowMs, level: "info", text: "polled" };
  const lines: LogLine[] = [
    { atMs: nowMs, level: "warn", text: "slow \x1b[2Jvenue" },
    ...Array.from({ length: 300 }, () => ({ ...polled })),
    { atMs: null, level: "error", text: "round 3 failed" },
  ];
  const engine = new FakeEngine().supply({
    engineLog: async ({ limit }) => {
      return { place: "/home/engine.log", journal: null, lines: lines.slice(0, limit), hasMore: limit < lines.length };
    },
  });
  const operator = await attach(engine, { readOnly: true });
  await operator.press("L");
  expect(operator.reads()).toMatch(/0 errors · 1 warning · in the last 200 lines.*\/home\/engine.log/s);
  expect(operator.reads()).toContain("10-20 14:02:11 WARN slow venue");
  await operator.press("j", "j", "j");
  expect(operator.reads()).toContain("4/200");
  await operator.press("/");
  await operator.type("error");
  expect(operator.selected()).toMatch(/ERROR +round 3 failed/);
  await operator.press("enter", "enter");
  expect(operator.route()).toEqual({ name: "round", roundId: 3 });
});
