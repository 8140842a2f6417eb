import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandsOn } from "../cli/replay-home.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { dailyMarketsHome } from "./daily-markets.js";

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

test("across two seasons every kind of round is published, and only those that count are in the tables", async () => {
  const { home, markets, configure } = dailyMarketsHome(6);
  const { run, json } = commandsOn(home.dir);
  const settings = (stake: number, model: string) =>
    configure(`seasons = [2026-10-15, 2026-10-18]
      contestants.steady = { cli = "baseline", model = "favourite" }
      contestants.changing = { cli = "baseline", model = "${model}" }
      rules = { stake = ${stake}, rounds_per_day = 3 }`);
  const rehearseTo = async (days: number) =>
    expect(await run("rehearse", "--headless", "--days", String(days))).toMatchObject({ exitCode: 0 });

  // Wednesday is pre-season. On Thursday a follower summons a round, the stake is amended and a model changes.
  settings(100, "coin");
  await rehearseTo(1);
  expect(await json("round", "m15", "--kind", "summoned")).toMatchObject({ kind: "summoned", stakeMicros: 100e6 });
  settings(200, "longshot");
  expect((await run("amend", "--reason", "A stake of 100 moved nothing.")).exitCode).toBe(0);
  await rehearseTo(4);
  settings(300, "longshot");
  expect(await run("amend", "--reason", "More again.")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("frozen"),
  });
  await rehearseTo(6);

  const out = scratchDir();
  expect((await run("export", "--out", out)).exitCode).toBe(0);
  expect(await pitboss(["verify", out])).toMatchObject({ exitCode: 0 });
  const read = (name: string) => JSON.parse(readFileSync(join(out, "data", name), "utf8"));
  const [rounds, metrics] = [read("rounds.json"), read("metrics.json")];

  expect(metrics.betting_record.rounds_excluded).toEqual({ "pre-season": 3, summon: 1, "high-stakes": 1 });
  expect(metrics.launch_day_duels).toMatchObject([{ old_model: "coin", new_model: "longshot", date: "2026-10-15" }]);
  expect(JSON.stringify(read("methodology.json").changelog)).toContain("stake: 100 → 200");
  expect(rounds.find((round) => round.high_stakes)).toMatchObject({
    stake: 500,
    started_at: Date.parse("2026-10-16T16:00Z") / 1000,
  });
  expect(rounds[0].stake).toBe(200);

  // Five days of three slots, less Friday's high-stakes one.
  const counted = rounds.filter((round) => round.exclusion === null);
  expect(counted).toHaveLength(14);
  const byId = new Map(markets.map((market) => [market.id, market]));
  for (const { agent, played, wins, net_pnl: profit } of metrics.betting_record.agents) {
    const bets = counted.map((round) => {
      const { outcome } = round.entries.find((entry) => entry.agent === agent);
      const { prices, winner } = byId.get(round.market_id);
      return outcome === winner ? round.stake / prices[outcome === "Yes" ? 0 : 1] - round.stake : -round.stake;
    });
    expect([played, wins]).toEqual([14, bets.filter((won) => won > 0).length]);
    expect(profit).toBeCloseTo(sum(bets), 1);
  }

  const sealed = read("sealed.json").filter(({ date }) => date >= "2026-10-15");
  const forecasts = sealed.flatMap(({ date }) => read(`forecasts/${date}.json`).forecasts);
  expect(metrics.forecast_accuracy.agents.map(({ agent }) => agent).sort()).toEqual(["changing", "steady"]);
  for (const { agent, n, brier } of metrics.forecast_accuracy.agents) {
    const scores = forecasts
      .filter((forecast) => forecast.agent === agent)
      .map(({ market_id: id, probabilities }) => (1 - probabilities[byId.get(id).winner]) ** 2);
    expect(n).toBe(40);
    expect(brier).toBeCloseTo(sum(scores) / 40, 3);
  }
}, 300_000);
