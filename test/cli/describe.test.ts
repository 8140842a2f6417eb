import { expect, test } from "vitest";
import { describeStandings } from "../../src/cli/describe/standings.js";
import { table } from "../../src/cli/describe/table.js";

test("a long table keeps every row, each on one line, with wide characters lined up", () => {
  const rows = Array.from({ length: 401 }, (_, index) => index);
  const lines = table(rows, [
    { head: "Name", cell: (row) => (row === 0 ? "猫猫猫" : "a\nb") },
    { head: "n", cell: (row) => row, right: true },
  ]).split("\n");
  expect(lines.slice(0, 3)).toEqual(["Name      n", "猫猫猫    0", "a b       1"]);
  expect(lines.flatMap((line) => line.match(/\d+$/) ?? []).map(Number)).toEqual(rows);
});

test("standings put coverage beside the mean, and never show an unknown cost as zero", () => {
  const vsCrowd = { meanDiff: -0.0097, ci: [-0.0133, -0.0062], signTestP: 1e-66, verdict: "better", confirmed: false };
  const spent = { runs: 3, inputTokens: 12_300, outputTokens: null, modelSwitches: 1 };
  const text = describeStandings({
    rehearsal: false,
    renamed: [],
    retired: [],
    forecasts: [
      {
        name: "Ada",
        rank: null,
        rankScore: -0.0068,
        distanceFromCrowd: 0.04,
        vsClose: null,
        n: 70,
        coverage: 0.7,
        answered: 0.7,
        lostToInfrastructure: 30,
        brier: 0.0833,
        ci: [0.076, 0.091],
        vsCrowd,
      },
    ],
    crowdForecast: { n: 100, brier: 0.093, ci: [0.08, 0.1] },
    sweeps: 4,
    marketsResolved: 100,
    marketsOpen: 20,
    betting: [],
    crowdBetting: { name: "The Crowd", played: 0, wins: 0, losses: 0, pushes: 0, profit: 0 },
    roundsCounted: 0,
    roundsVoidedByOperator: 0,
    operatorVoids: { sweeps: 0, markets: 0, excuses: 0 },
    spending: [
      { name: "Ada", ...spent, costUsd: 1.5, isLowerBound: true },
      { name: "Bo", ...spent, costUsd: null, isLowerBound: true },
    ],
  }).replace(/ +/g, " ");
  expect(text).toContain(
    "– Ada 0.083 70% 70 -0.0097 better (unconfirmed)\n– The Crowd 0.093 100\nAda: 30 lost to infrastructure · rank score -0.0068, with its skips",
  );
  expect(text).toContain("Ada 3 12.3K unknown ≥ $1.50 1\nBo 3 12.3K unknown unknown 1");
  expect(text).not.toContain("REHEARSAL");
});
