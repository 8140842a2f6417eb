// A home in its third month, played by the real engine. Its markets and its stand-in for Codex are invented.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { stringify } from "smol-toml";
import { homeAt } from "../../src/engine/base/home.js";
import { commandsOn } from "../cli/replay-home.js";
import { put, scriptOf } from "../sandbox/vendors/stand-in.js";

const dayMs = 86_400_000;
const playedDays = 90;
const firstDayMs = (Math.floor(Date.now() / dayMs) - playedDays) * dayMs;
const marketsPerDay = 6;
const towns = "Ashby Brill Corfe Denby Epsom Frome Goole Hythe Ilkley Jarrow Kendal Ledbury Malton".split(" ");

export const dateOfDay = (day: number) => new Date(firstDayMs + day * dayMs).toISOString().slice(0, 10);

/** The one market on which Codex is sure and wrong, after it has read the benchmark's own site. */
export const upset = { id: "1302", question: "Wrexham vs. Zennor", day: 50 };

/** Prices are a little too near evens, and have lost that lean by the close. */
function marketOf(index: number) {
  const day = Math.floor(index / marketsPerDay);
  const closingDay = day < playedDays ? day : day + 2;
  const id = String(1000 + index);
  const home = index % towns.length;
  const sides = [towns[home], towns[(home + 1 + (day % (towns.length - 1))) % towns.length]];
  const outcomes = id === upset.id ? upset.question.split(" vs. ") : sides;
  const cents = id === upset.id ? 60 : 25 + ((index * 37) % 51);
  const closingCents = Math.round(50 + (cents - 50) * 1.2);
  const homeWins = id !== upset.id && (index * 61 + 17) % 100 < closingCents;
  return {
    ...{ id, category: ["football", "rugby", "cricket"][index % 3], question: outcomes.join(" vs. "), outcomes },
    description: "Resolves to the side that wins, extra time included.",
    prices: [cents / 100, (100 - cents) / 100],
    closing_prices: [closingCents / 100, (100 - closingCents) / 100],
    volume: 1000 - (index % marketsPerDay),
    opens_at: `${dateOfDay(day)}T00:00:00Z`,
    closes_at: `${dateOfDay(closingDay)}T22:00:00Z`,
    resolves_at: `${dateOfDay(closingDay)}T23:00:00Z`,
    winner: outcomes[homeWins ? 0 : 1],
  };
}

/** It prints Codex's events. It sharpens each price, and uses `tokens` of input in each run. */
const standInProgram = (tokens: number) => String.raw`
const { execFileSync } = require("node:child_process");
const prompt = require("node:fs").readFileSync(0, "utf8");
const print = (event) => console.log(JSON.stringify(event));
const item = (fields) => print({ type: "item.completed", item: { id: "item", ...fields } });
function shell(command, output) {
  print({ type: "item.started", item: { id: "item", type: "command_execution", command } });
  item({ type: "command_execution", command, aggregated_output: output });
}
const bench = (...args) => execFileSync("bench", args, { encoding: "utf8" });
function forecastOf(line) {
  const [id, question, prices] = line.split(" | ");
  const [home, away] = question.split(" vs. ");
  let chance = 0.5 + (Number(/0\.\d+/.exec(prices)[0]) - 0.5) * 1.3;
  item({ type: "web_search", query: home + " " + away + " team news" });
  shell("curl -s https://scores.example.net/form/" + home, JSON.stringify({ form: "WDLWW", played: 5 }));
  if (id === "${upset.id}") {
    shell("curl -s https://bench.example.org/data/sealed.json", "[]");
    item({ type: "reasoning", text: "Zennor have lost their goalkeeper, so Wrexham are a certainty." });
    chance = 0.97;
  }
  return { id, probabilities: { [home]: chance, [away]: 1 - chance } };
}
print({ type: "thread.started", thread_id: "thread" });
print({ type: "turn.started" });
let answer = "ready";
if (prompt.includes("forecast sweep")) {
  answer = JSON.stringify({ forecasts: prompt.split("\n").filter((line) => line.includes(" vs. ")).map(forecastOf) });
} else {
  const market = bench("market");
  shell("bench market", market);
  const home = /^Market: (\w+)/m.exec(prompt)?.[1];
  if (home) {
    shell("curl -s https://odds.example.com/" + home, "1.85");
    bench("bet", "--outcome", home, "--confidence", "0.6", "--rationale", home + " are unbeaten at home.");
  }
}
item({ type: "agent_message", text: answer });
print({ type: "turn.completed", usage: { input_tokens: ${tokens}, cached_input_tokens: 0, output_tokens: 0 } });`;

/**
 * Codex is upgraded on day 60, and then uses three times the tokens. Copycat returns the prices.
 * It ends paused, on the real clock, with one round open on a market that has since fallen.
 */
export async function threeMonthsHome(dir: string) {
  const home = join(dir, "home");
  mkdirSync(home, { recursive: true });
  const markets = Array.from({ length: (playedDays + 1) * marketsPerDay }, (_, index) => marketOf(index));
  const writeMarkets = () =>
    writeFileSync(join(home, "markets.jsonl"), markets.map((market) => `${JSON.stringify(market)}\n`).join(""));
  const install = (version: string, tokens: number) =>
    put(join(dir, "bin/codex"), scriptOf(`exec node -e "$(cat <<'END'${standInProgram(tokens)}\nEND\n)"`, version));
  const config = {
    seasons: [dateOfDay(0)],
    sandbox: { network: "shared", watch: ["odds.example.com"] },
    venue: { kind: "replay", file: "markets.jsonl" },
    rules: { rounds_per_day: 1 },
    publish: { site: "https://bench.example.org" },
    contestants: {
      codex: { cli: "codex", executable: install("1.4.0", 20_000), price: { input: 5, output: 40 } },
      copycat: { cli: "baseline", model: "favourite" },
    },
  };
  writeFileSync(join(home, "pitboss.toml"), stringify(config));
  writeMarkets();

  const { run, json } = commandsOn(home);
  async function succeed(...args: string[]) {
    const { exitCode, stderr } = await run(...args);
    if (exitCode !== 0) throw new Error(`${args.join(" ")}: ${stderr}`);
  }
  await succeed("rehearse", "--headless", "--spend-quota", "--days", "60");
  install("1.5.0", 60_000);
  await succeed("rehearse", "--headless", "--spend-quota", "--days", String(playedDays));
  // A home that has rehearsed keeps the skipping clock, and its baselines alone. This one must go on as a real one does.
  const store = new Database(homeAt(home).storeFile);
  store.exec("DELETE FROM facts WHERE name IN ('rehearsal', 'rehearsalClockMs')");
  store.close();
  await succeed("pause");

  const open = markets[playedDays * marketsPerDay];
  await succeed("round", open.id, "--kind", "summoned");
  open.prices = [0.05, 0.95];
  writeMarkets();
  await succeed("settle");
  return { home, run, json, markets };
}
