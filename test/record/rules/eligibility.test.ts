import { expect, test } from "vitest";
import { standardRules } from "../../../src/contract/rules.js";
import { isEligible, marketFaults } from "../../../src/record/rules/eligibility.js";
import { inPlayOrder } from "../../../src/record/rules/play-order.js";
import { selectForSweep } from "../../../src/record/rules/sweep-selection.js";
import { marketOf, noon } from "../../support/markets.js";

test.each([
  ["exactly 30 minutes to go", { closesAtMs: noon + 1_800_000 }, []],
  ["a moment less", { closesAtMs: noon + 1_799_999 }, ["too-soon"]],
  ["exactly 7 days to go", { closesAtMs: noon + 604_800_000 }, []],
  ["a moment more", { closesAtMs: noon + 604_800_001 }, ["too-far"]],
  ["a favourite at 85¢", { prices: [0.15, 0.85] }, []],
  ["a favourite above it", { prices: [0.1495, 0.8505] }, ["favourite"]],
  ["no price at all", { prices: [0, 0] }, ["no-price"]],
  ["a grim subject", { question: "Will an earthquake hit Freedonia?" }, ["subject"]],
  ["several faults", { open: false, hasSellers: false }, ["closed", "no-sellers"]],
])("a market with %s", (_, own, faults) => {
  expect(marketFaults(marketOf("1", own), noon, standardRules)).toEqual(faults);
  expect(isEligible(marketOf("1", own), noon, standardRules)).toBe(faults.length === 0);
});

const ids = (markets: { id: string }[]) => markets.map(({ id }) => id).join(" ");

test("the order is volume, then close, then condition id as text, with an event already played last", () => {
  const markets = [
    marketOf("9"),
    marketOf("10"),
    marketOf("soon", { closesAtMs: noon + 3_600_000 }),
    marketOf("busy", { volume24h: 5 }),
    marketOf("again", { volume24h: 99, event: "derby" }),
  ];
  expect(ids(inPlayOrder(markets, new Set(["derby"])))).toBe("busy soon 10 9 again");
});

test("in a sweep categories take turns, the largest first and then by name", () => {
  const markets = ["c1", "b1", "b2", "a1", "z1", "z2", "z3"].map((id) => marketOf(id, { category: id[0] }));
  expect(ids(selectForSweep(markets, 30))).toBe("z1 b1 a1 c1 z2 b2 z3");
  expect(ids(selectForSweep(markets, 3))).toBe("z1 b1 a1");
});

test("an event gives a sweep a second market only when nothing else is left", () => {
  const ladder = ["l1", "l2", "l3", "l4"].map((id) =>
    marketOf(id, { category: "crypto", event: "ladder", volume24h: 9 }),
  );
  const markets = [...ladder, marketOf("s1"), marketOf("s2"), marketOf("s3")];
  expect(ids(selectForSweep(markets, 5))).toBe("l1 s1 s2 s3 l2");
});
