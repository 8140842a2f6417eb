import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { outsideData, testWithOutsideData } from "../support/outside-data.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { recomputeExport } from "./recompute-export.js";

const shippedMarkets = join(import.meta.dirname, "../../data/rehearsal.jsonl");
const rehearsalLimitMs = 600_000;

async function succeed(...args: string[]) {
  const { exitCode, stdout, stderr } = await pitboss(args);
  expect(exitCode, `${stdout}\n${stderr}`).toBe(0);
  return String(stdout);
}

/** The folder of a headless rehearsal's export. */
async function rehearse(...args: string[]) {
  const [home, out] = [join(scratchDir(), "home"), scratchDir()];
  await succeed("rehearse", "--headless", "--home", home, ...args);
  await succeed("export", "--home", home, "--out", out);
  return out;
}

describe("the export of the rehearsal that ships", () => {
  let site: string;
  beforeAll(async () => {
    site = await rehearse();
  }, rehearsalLimitMs);

  test("has the hashes, scores, fills, profits and caps that the replay file gives", () => {
    const checked = recomputeExport(site, shippedMarkets);
    expect(checked.seals).toBeGreaterThan(10);
    expect(checked.scoredForecasts).toBe(4 * checked.scoredMarkets);
    expect(checked.pairs).toBe(6);
    expect(checked.rounds).toBeGreaterThan(40);
    expect(checked.fills).toBeGreaterThan(3 * checked.rounds);
    expect(checked.meanBrier.favourite).toBeCloseTo(checked.meanBrier.crowd, 3);
  });

  test("passes verify", async () => {
    expect(JSON.parse(await succeed("verify", site, "--json"))).toMatchObject({ ok: true, discrepancies: [] });
  });

  test("fails both checks once a profit is changed", async () => {
    const spoilt = scratchDir();
    cpSync(site, spoilt, { recursive: true });
    const rounds = JSON.parse(readFileSync(join(site, "data/rounds.json"), "utf8"));
    rounds.at(-1).entries[0].pnl += 0.000001;
    writeFileSync(join(spoilt, "data/rounds.json"), JSON.stringify(rounds));

    expect(() => recomputeExport(spoilt, shippedMarkets)).toThrow(/round 1,/);
    const { exitCode, stdout, stderr } = await pitboss(["verify", spoilt]);
    expect(exitCode).toBe(1);
    expect(`${stdout}${stderr}`).toMatch(/round_id=1\].*\.pnl is/);
  });
});

test(
  "the same seed gives the same bets, forecasts and statistics, and another seed does not",
  async () => {
    const outcomeOf = async (seed: string) => {
      const site = await rehearse("--days", "1", "--seed", seed);
      // How long an agent took to decide is the one thing measured in real time.
      const read = (name: string) => readFileSync(join(site, "data", name), "utf8").replace(/"decided_s": [\d.]+/g, "");
      return ["sealed.json", "rounds.json", "metrics.json", "leaderboard.json"].map(read);
    };
    const first = await outcomeOf("7");
    expect(await outcomeOf("7")).toEqual(first);
    for (const [index, text] of (await outcomeOf("8")).entries()) expect(text).not.toBe(first[index]);
  },
  rehearsalLimitMs,
);

testWithOutsideData(
  "the export of some days of real games has the figures that the games give, and passes verify",
  async () => {
    const games = outsideData("replay/games.jsonl");
    const site = await rehearse("--markets", games, "--days", "3");
    const checked = recomputeExport(site, games);
    expect(checked.seals).toBe(3);
    expect(checked.fills).toBeGreaterThan(20);
    expect(checked.meanBrier.favourite).toBeCloseTo(checked.meanBrier.crowd, 3);
    await succeed("verify", site, "--venue", games);
  },
  rehearsalLimitMs,
);
