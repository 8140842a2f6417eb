import { expect, test } from "vitest";
import { standardRules } from "../../../src/contract/rules.js";
import { type RecentRound, slotOpeningsMs, withinCategoryCap } from "../../../src/record/rules/caps.js";
import { planRounds } from "../../../src/record/rules/round-plan.js";
import { marketOf, noon } from "../../support/markets.js";

const hour = 3_600_000;

/** One round for each letter, which is its category. */
function rounds(categories: string, own: Partial<RecentRound> = {}): RecentRound[] {
  const usual = { kind: "regular", event: "e", startedAtMs: noon - 24 * hour, running: false, void: false } as const;
  return [...categories].map((category) => ({ ...usual, category, ...own }));
}

test.each([
  ["no rounds", [], true],
  ["its only round", rounds("a"), false],
  ["a third of three", rounds("abc"), true],
  ["exactly 40% of five", rounds("aabbc"), false],
  ["a third of nine", rounds("aaabbbccc"), true],
  ["3 of 10, making 4 of 11", rounds("aaabbbcccc"), true],
  ["4 of 11, making 5 of 12", rounds("aaaabbbcccc"), false],
  ["5 of 14, making exactly 40%", rounds("aaaaabbbbbcccc"), true],
  ["a void round", rounds("a", { void: true }), true],
  ["a high-stakes round", rounds("a", { kind: "high-stakes" }), true],
  ["a round exactly 168 hours ago", rounds("a", { startedAtMs: noon - 168 * hour }), true],
  ["a round a moment later", rounds("a", { startedAtMs: noon - 168 * hour + 1 }), false],
])("the category cap after %s", (_, recent, passes) => {
  expect(withinCategoryCap("a", { nowMs: noon, rules: standardRules, recent })).toBe(passes);
});

test("slots open evenly, and Friday's last is for high stakes at 16:00", () => {
  const times = (kind: "regular" | "high-stakes", date: string) =>
    slotOpeningsMs(kind, Date.parse(date), standardRules).map((atMs) => new Date(atMs).toISOString().slice(11, 16));
  expect(times("regular", "2026-10-15")).toEqual(["00:00", "04:48", "09:36", "14:24", "19:12"]);
  expect(times("high-stakes", "2026-10-15")).toEqual([]);
  expect(times("regular", "2026-10-16")).toEqual(["00:00", "04:48", "09:36", "14:24"]);
  expect(times("high-stakes", "2026-10-16")).toEqual(["16:00"]);
});

test("unused slots add up, and each round of a batch is judged after the one before it", () => {
  const markets = ["a1", "a2", "b1", "c1", "d1"].map((id) => marketOf(id, { category: id[0] }));
  const plan = (nowMs: number) =>
    planRounds(markets, { nowMs, rules: standardRules, recent: [] }).map(({ market }) => market.id);
  expect(plan(noon - 7 * hour)).toEqual(["a1", "b1"]);
  expect(plan(noon + 8 * hour)).toEqual(["a1", "b1", "c1"]);
});

test("the category cap never yields, but a high-stakes round is outside it", () => {
  const friday = Date.parse("2026-10-16T16:00:00Z");
  const plan = (nowMs: number) =>
    planRounds([marketOf("1", { category: "a" })], { nowMs, rules: standardRules, recent: rounds("a") });
  expect(plan(friday - 1)).toEqual([]);
  expect(plan(friday).map(({ kind }) => kind)).toEqual(["high-stakes"]);
});
