import { expect, test } from "vitest";
import { digestLine, digestText } from "../../../../src/text/digest.js";
import { bet, diligent, forecastAll } from "../../../simulation/world/agents.js";
import { deadLogin, playRound, playSweep, quietWorld, settleFor } from "../../../simulation/world/scenes.js";
import { day, hour, type World } from "../../../simulation/world/world.js";
import { findingsOf } from "../../verify/check.js";
import { exportOf } from "../../verify/stamped-home.js";

const changesOf = (world: World) => world.store.history.changes().map(({ change }) => change);
const roomy = { rules: { rounds_per_day: 12 } };

async function playAs(world: World, cliVersion: string | null, ending = {}) {
  const id = `m${world.store.rounds.all().length}`;
  world.list(id);
  world.agents.scripts.set("ann", async (turn) => ({ ...(await diligent(turn)), cliVersion, ...ending }));
  await playRound(world, id);
}

test("a new version is in the changelog, the digest and one mild alert, and the record verifies", async () => {
  const world = quietWorld(roomy);
  for (const version of ["1.0.0", null, "<b>9.9.9</b>", "1.0.0"]) await playAs(world, version);
  expect(changesOf(world)).toEqual([]);
  for (const version of ["1.1.0", "1.1.0"]) await playAs(world.open(), version);
  const change = "Ann's CLI: claude 1.0.0 → 1.1.0.";
  expect(world.store.history.changes()).toMatchObject([
    { change, code: "cli_version_changed", params: { agent: "ann", cli: "claude", from: "1.0.0", to: "1.1.0" } },
  ]);
  await settleFor(world, hour);
  expect(world.outside.alerts).toMatchObject([{ severity: "info", text: expect.stringContaining(change) }]);
  const { status, digest, standings } = world.operations;
  const overview = { status: await status(), digest: await digest({ sinceMs: 0 }), standings: await standings() };
  expect(digestText(overview)).toContain(`Also: ${change}`);
  expect(digestLine(overview)).toContain(change);
  expect((await digest({ sinceMs: world.time.trueMs })).cliChanges).toEqual([]);
  expect(await findingsOf(exportOf(world.store))).toBe("");
});

test("a contestant gets one entry a day at most, and a return to an older version is one", async () => {
  const world = quietWorld(roomy);
  for (const version of ["1.0.0", "2.0.0", "1.0.0", "2.0.0", "3.0.0", "4.0.0"]) await playAs(world, version);
  await world.advance(day);
  for (const version of ["4.0.0", "5.0.0"]) await playAs(world, version);
  await world.advance(day);
  for (const version of ["1.0.0", "4.0.0"]) await playAs(world, version);
  expect(changesOf(world)).toEqual([
    "Ann's CLI: claude 1.0.0 → 2.0.0.",
    "Ann's CLI: claude 2.0.0 → 4.0.0.",
    "Ann's CLI: claude 4.0.0 → 1.0.0.",
  ]);
});

test("a duel's old side and a lost run enter no version", async () => {
  const world = quietWorld(roomy);
  await playAs(world, "1.0.0");
  await world.operations.queueDuel({ agent: "ANN", against: "ann-0" });
  world.agents.scripts.set("ann", async (turn) =>
    turn.model === "ann-0"
      ? { ...forecastAll(turn), cliVersion: "2.0.0" }
      : { failure: deadLogin, cliVersion: "3.0.0" },
  );
  expect((await playSweep(world)).runs.map(({ cliVersion }) => cliVersion)).toEqual(["3.0.0", "1.0", "2.0.0"]);
  expect(changesOf(world)).toEqual([]);
});

test("cost by version keeps sweeps and rounds apart, with each version's misses and gap to the crowd", async () => {
  const world = quietWorld(roomy);
  const use = (cliVersion: string, yes: number, sweepUsd: number, roundUsd: number, bets = true) =>
    world.agents.scripts.set("ann", async (turn) => {
      if (!turn.isSweep && bets) await bet(turn);
      const costUsd = turn.isSweep ? sweepUsd : roundUsd;
      const usage = { inputTokens: costUsd * 1000, outputTokens: costUsd * 10, costUsd };
      return { ...(turn.isSweep && forecastAll(turn, yes)), cliVersion, usage };
    });
  use("1.0.0", 0.5, 4, 1);
  await playSweep(world);
  await playRound(world, "a");
  use("1.0.0", 0.5, 4, 2, false);
  await playRound(world, "b");
  await world.advance(day);
  for (const id of "wxyz") world.list(id);
  use("2.0.0", 0.875, 9, 5);
  await playSweep(world.open());
  await playRound(world, "w");
  await world.operations.voidRound({ roundId: 3, reason: "Spoiled." });
  await world.advance(3 * day);
  await world.during(world.operations.settle());

  const { versions, rows } = await world.operations.cost({ by: "version" });
  // Yes wins each market, on which the crowd scores 0.375² = 0.140625.
  expect(versions.filter(({ agent }) => agent === "ann")).toMatchObject([
    {
      cliVersion: "1.0.0",
      lastDate: "2026-10-12",
      total: { runs: 3, costUsd: 7 },
      sweeps: { runs: 1, costUsd: 4, inputTokens: 4000, asked: 8, missed: 0 },
      rounds: { runs: 2, costUsd: 1.5, outputTokens: 15, forfeits: 1 },
      vsCrowd: { n: 8, meanDiff: 0.25 - 0.140625 },
    },
    {
      cliVersion: "2.0.0",
      firstDate: "2026-10-13",
      total: { runs: 2, costUsd: 14 },
      sweeps: { runs: 1, costUsd: 9 },
      rounds: { runs: 0, costUsd: null },
      vsCrowd: { n: 4, meanDiff: 0.015625 - 0.140625 },
    },
  ]);
  expect(rows[0]).toMatchObject({ key: "ann", costUsd: 21 });
  const recent = await world.operations.cost({ by: "version", since: "2026-10-13" });
  expect(recent.versions.map(({ cliVersion }) => cliVersion)).toEqual(["2.0.0", "1.0"]);
});
