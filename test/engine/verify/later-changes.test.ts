// Makes the changes that a later release might, and checks that they leave the released formats alone.
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { arithmeticByFormat } from "../../../src/record/legacy/arithmetic.js";
import { contestant, snapshot } from "../../support/invented-record.js";
import { exported, format1Site, fullRecord, secondReleaseDir, siteAt } from "../publish/export/site.js";
import { findingsOf } from "./check.js";

vi.mock("../../../src/contract/rules.js", async (original) => {
  const real = await original<typeof import("../../../src/contract/rules.js")>();
  const rulesSchema = real.rulesSchema.extend({ new_rule: z.int().default(14) });
  return { ...real, rulesSchema, standardRules: rulesSchema.parse({}) };
});
afterEach(() => vi.restoreAllMocks());

test("a new rule is published in the current format, and not expected of a released one", async () => {
  const site = exported(fullRecord());
  expect(site.json("data/methodology.json").rules.new_rule).toBe(14);
  expect(await findingsOf(site)).toBe("");
  expect(await findingsOf(format1Site())).toBe("");
  expect(await findingsOf(siteAt(join(secondReleaseDir, "site")))).toBe("");
});

test("a contestant may use a CLI that this release does not know", async () => {
  expect(await findingsOf(exported(snapshot({ roster: [{ ...contestant("ann"), cli: "new-vendor" }] })))).toBe("");
});

test.each([
  ["confirmingInterval", "confirmed is true, but should be false"],
  ["rankScore", 'agent is "choosy", but should be "steady"'],
  ["isRankedBettor", 'agent is "sparse"'],
])("the correction of %s does not apply to format 1", async (step, discrepancy) => {
  expect(await findingsOf(format1Site())).toBe("");
  expect(await findingsOf(exported(fullRecord()))).toBe("");
  vi.spyOn(arithmeticByFormat[1], step).mockImplementation(arithmeticByFormat[2][step]);
  expect(await findingsOf(format1Site())).toContain(discrepancy);
});
