import { expect, test } from "vitest";
import type { CostReport, VersionCost } from "../../../src/contract/money.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";

const figures = { inputTokens: 1000, outputTokens: 100, isLowerBound: false, areTokensLowerBound: false };
const total = (costUsd: number | null) => ({ ...figures, runs: 10, costUsd, runsWithUnknownCost: 0 });

function aVersion(cliVersion: string, firstDate: string, costUsd: number, model = "opus"): VersionCost {
  const mean = { ...figures, runs: 5, costUsd };
  return {
    ...{ agent: "claude", name: "Claude", cliVersion, model, firstDate, lastDate: firstDate, total: total(30) },
    sweeps: { ...mean, asked: 150, missed: 3 },
    rounds: { ...mean, forfeits: 0 },
    vsCrowd: null,
    exploratory: true,
  };
}

const costsUsd = {
  agent: { claude: 25, codex: 75, gemini: null },
  kind: { round: 40, sweep: 60 },
  day: { "2026-10-19": 90, "2026-10-20": 10 },
  version: {},
};

async function costConsole() {
  const versions = [
    aVersion("2.0.1", "2026-10-01", 2),
    aVersion("2.1.0", "2026-10-12", 3.5),
    aVersion("2.1.0", "2026-10-15", 1, "haiku"),
  ];
  const engine = new FakeEngine().supply({
    cost: async ({ by = "agent" }): Promise<CostReport> => ({
      ...{ totalUsd: 100, isLowerBound: true, runsWithUnknownCost: 10, runsWithoutTokens: 0 },
      ...{ projectedMonthUsd: 160, isProjectionLowerBound: false },
      rows: Object.entries(costsUsd[by]).map(([key, costUsd]) => ({ key, ...total(costUsd) })),
      versions: by === "version" ? versions : undefined,
    }),
  });
  return { engine, operator: await attach(engine) };
}

test("Cost says where the money went, dearest first, and shows an unknown cost as such", async () => {
  const { operator } = await costConsole();
  await operator.press("8");
  expect(operator.reads()).toMatch(/In all ≥ \$100.00 · 10 runs with no cost.*heading for \$160.00/s);
  expect(operator.reads()).toMatch(/Codex \$75.00 75%.*Claude \$25.00 25%.*Gemini unknown.*sweep \$60.00 60%/s);
  await operator.press("G");
  expect(operator.reads()).toMatch(/2026-10-20 \$10.00 10%.*2026-10-19 \$90.00 90%/s);
  await operator.press("g", "enter");
  expect(operator.route()).toEqual({ name: "agent", agent: "codex" });
});

test("Cost counts upgrades apart from changes of model, and sets a version's mean run under the last's", async () => {
  const { operator } = await costConsole();
  await operator.press("8");
  expect(operator.reads()).toContain("1, compared below · last: Claude 2.1.0, 2026-10-12");
  expect(operator.reads()).toContain("Claude 2.0.1 → 2.1.0: a sweep's run costs $3.50, from $2.00");
  await operator.press("right", "right", "right");
  expect(operator.reads()).toMatch(/run in a sweep.*Claude 2.0.1 5 \$2.00.*\n Claude 2.1.0 5 \$3.50.*Exploratory/s);
});

test("costs are asked for only in their view, and not at every change", async () => {
  const { engine, operator } = await costConsole();
  await operator.change();
  expect(engine.requests).toEqual([]);
  await operator.press("8");
  await operator.change();
  expect(engine.requests.map(([, query]) => query)).toEqual(["agent", "kind", "day", "version"].map((by) => ({ by })));
});
