// Bookmakers forecast real matches in a rehearsal. PITBOSS_TEST_ALL_MATCHES=1 plays the whole season.

import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { siteAt } from "../engine/publish/export/site.js";
import { bookmakers, type Match, readFootball, referenceValues } from "../support/football.js";
import { testWithOutsideData } from "../support/outside-data.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { average, sum, waitByFormula } from "../support/wait-by-formula.js";

const playsAll = Boolean(process.env.PITBOSS_TEST_ALL_MATCHES);
const matchesPlayed = playsAll ? 1712 : 150;

/** Answers each market of its prompt with the line that its file has for that id. */
const agentScript = `rows=$(for id in $(sed -n 's/^\\([0-9]*\\) | .*/\\1/p'); do sed -n "s/^$id //p" "$1"; done)
echo "{\\"forecasts\\": [\${rows//$'\\n'/,}]}"`;

async function succeed(...args: string[]) {
  const { exitCode, stdout, stderr } = await pitboss(args);
  expect(exitCode, `${stdout}\n${stderr}`).toBe(0);
  return String(stdout);
}

function homeFor(matches: Match[], forecastOf: (bookmaker: string, match: Match) => number[]) {
  const [dir, home] = [scratchDir(), join(scratchDir(), "home")];
  const games = join(scratchDir(), "games.jsonl");
  writeFileSync(games, matches.map((match) => JSON.stringify(match)).join("\n"));
  writeFileSync(join(dir, "agent"), `#!/bin/bash\n${agentScript}\n`, { mode: 0o755 });
  const contestants = bookmakers.map((key) => {
    const lines = matches.map((match) => {
      const probabilities = Object.fromEntries(forecastOf(key, match).map((p, index) => [match.outcomes[index], p]));
      return `${match.id} ${JSON.stringify({ id: match.id, probabilities })}\n`;
    });
    writeFileSync(join(dir, key), lines.join(""));
    return `contestants.${key} = { cli = "command", command = ["${dir}/agent", "${dir}/${key}"], mounts = ["${dir}"] }`;
  });
  const settings = [
    'sandbox.network = "shared"',
    `venue = { kind = "replay", file = "${games}" }`,
    // Every match is swept, and there are no bets.
    "rules = { sweep_markets = 100, max_favourite_price = 0.99, rounds_per_day = 0, high_stakes_friday = false }",
  ];
  mkdirSync(home);
  writeFileSync(join(home, "pitboss.toml"), [...settings, ...contestants].join("\n"));
  return { home, games };
}

/** As the methodology has it: scaled to add up to 1, and rounded to six decimals. */
const scaled = (p: number[]) => p.map((each) => Math.round((each / sum(p)) * 1e6) / 1e6);
const squaredGap = (p: number[], q: number[]) => sum(p.map((each, index) => (each - q[index]) ** 2)) / 2;
const brier = (p: number[], { outcomes, winner }: Match) =>
  squaredGap(
    scaled(p),
    outcomes.map((outcome) => Number(outcome === winner)),
  );

testWithOutsideData(
  "a rehearsal on real matches has the early signs that the odds give, and verifies until one is forged",
  async () => {
    const { matches: season, forecastOf } = readFootball();
    const matches = season.slice(0, matchesPlayed);
    const { home, games } = homeFor(matches, forecastOf);
    const site = siteAt();
    await succeed("rehearse", "--headless", "--home", home);
    await succeed("export", "--home", home, "--out", site.dir);
    await succeed("verify", site.dir, "--venue", games);

    const days: Match[][] = site
      .files()
      .filter((path) => /^data\/forecasts\/[\d-]+\.json$/.test(path))
      .map((path) => site.json(path).markets.map(({ id }) => matches.find((match) => match.id === id)));
    expect(days.flat()).toHaveLength(matchesPlayed);
    const waitBetween = (agent: string, other: (match: Match) => number[], pairCount: number) =>
      waitByFormula(
        days.map((day) => day.map((match) => brier(forecastOf(agent, match), match) - brier(other(match), match))),
        pairCount,
      );

    const { agents, pairs } = site.json("data/metrics.json").forecast_accuracy;
    expect([agents.length, pairs.length]).toEqual([4, 6]);
    for (const { agent, distance_from_crowd, vs_close, vs_crowd } of agents) {
      const rows = matches.map((match) => ({ p: forecastOf(agent, match), q: match.prices, c: match.closing_prices }));
      const distance = average(rows.map(({ p, q }) => sum(p.map((each, index) => Math.abs(each - q[index]))) / 2));
      const gap = average(rows.map(({ p, q, c }) => squaredGap(p, c) - squaredGap(q, c)));
      expect(Math.abs(distance_from_crowd - distance)).toBeLessThan(1e-6);
      expect(Math.abs(vs_close.mean_diff - gap)).toBeLessThan(1e-6);
      expect(vs_close.n).toBe(matchesPlayed);
      expect(vs_crowd.sweeps_to_verdict).toBe(waitBetween(agent, ({ prices }) => prices, 1));
      if (playsAll) expect([distance_from_crowd, vs_close.mean_diff]).toEqual(referenceValues[agent].toSpliced(1, 1));
    }
    const waits = pairs.map(({ a, b }) => waitBetween(a, (match) => forecastOf(b, match), 6));
    expect(pairs.map(({ sweeps_to_verdict }) => sweeps_to_verdict)).toEqual(waits);
    expect(waits.some((wait) => wait > 0)).toBe(true);

    const forged = siteAt();
    cpSync(site.dir, forged.dir, { recursive: true });
    forged.edit("data/metrics.json", ({ forecast_accuracy }) => {
      const [first] = forecast_accuracy.agents;
      first.distance_from_crowd += 0.000001;
      first.vs_close.mean_diff -= 0.000001;
    });
    const { exitCode, stdout, stderr } = await pitboss(["verify", forged.dir]);
    expect(exitCode).toBe(1);
    expect(`${stdout}${stderr}`).toMatch(/distance_from_crowd is .*vs_close\.mean_diff is/s);
  },
  playsAll ? 3_600_000 : 600_000,
);
