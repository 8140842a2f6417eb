import { expect, test } from "vitest";
import * as format from "../../src/text/format.js";

test("money and prices", () => {
  expect(format.formatMoney(158_464_000)).toBe("158.46");
  expect([58.456, -100, -0.001].map((value) => format.formatSigned(value))).toEqual(["+58.46", "-100.00", "0.00"]);
  expect([0.62, 0.004, 0.575].map(format.formatCents)).toEqual(["62¢", "0.4¢", "57.5¢"]);
  expect([0, 0.0004, 0.9996, 1].map(format.formatCents)).toEqual(["0¢", "<0.1¢", ">99.9¢", "100¢"]);
});

test("only all is 100% and only none is 0%", () => {
  expect([1, 0.999, 0.001, 0, null].map(format.formatPercent)).toEqual(["100%", "99%", "1%", "0%", "–"]);
});

test("spans and times", () => {
  expect([-5, 192_900, 57_469_000].map(format.formatStopwatch)).toEqual(["0:00", "3:12", "15:57:49"]);
  expect([45e3, 720e3, 7800e3, 273_600e3].map(format.formatDuration)).toEqual(["45s", "12m", "2h 10m", "3d 4h"]);
  expect(format.formatRelative(0, 300_000)).toBe("5m ago");
  expect(format.formatDateTime(Date.parse("2026-10-09T14:02:11Z"))).toBe("2026-10-09 14:02");
});

test("an unknown or small cost never reads as zero", () => {
  const costs = [null, 0.001, 0, 1.5];
  expect(costs.map((each) => format.formatCost(each))).toEqual(["unknown", "<$0.01", "$0.00", "$1.50"]);
  expect(costs.map((each) => format.formatCost(each, true))).toEqual(["unknown", "unknown", "unknown", "≥ $1.50"]);
  expect([null, 950, 12_345].map((each) => format.formatTokens(each))).toEqual(["unknown", "950", "12.3K"]);
  expect([null, 12_345].map((each) => format.formatTokens(each, true))).toEqual(["unknown", "≥ 12.3K"]);
});
