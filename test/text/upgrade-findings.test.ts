import { expect, test } from "vitest";
import type { CostReport, VersionCost } from "../../src/contract/money.js";
import { outsidePlayWords, upgradeFindings } from "../../src/text/versions.js";

function version(name: string, cliVersion: string, runUsd: number): VersionCost {
  const [sweeps, rounds, total] = [runUsd, null, 10 * runUsd].map((costUsd) => ({ costUsd, isLowerBound: false }));
  return { agent: name, name, cliVersion, model: "m", sweeps, rounds, total } as VersionCost;
}

const versions = [version("Claude", "2.0.0", 0.2), version("Codex", "1.4.0", 0.1), version("Codex", "1.5.0", 0.3)];

test("each upgrade has a sentence, which compares a contestant only with itself", () => {
  expect(upgradeFindings(versions)).toEqual(["Codex 1.4.0 → 1.5.0: a sweep's run costs $0.30, from $0.10."]);
});

test("what the total has beyond the versions is named", () => {
  const words = (totalUsd: number) => outsidePlayWords({ totalUsd, isLowerBound: false, versions } as CostReport);
  expect(words(8.5)).toContain("$2.50 of that: self-checks");
  expect(words(6)).toBeNull();
});
