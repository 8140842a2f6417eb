import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunEnding, TimedEvent } from "../src/contract/agent.js";
import type { Market } from "../src/contract/market.js";
import { type Home, homeAt } from "../src/engine/base/home.js";
import { loadSettings } from "../src/engine/config/load-settings.js";
import { readShippedPrompts } from "../src/engine/host/start/shipped-prompts.js";
import { connectToWrite } from "../src/engine/store/connect.js";
import { configuredRoster } from "../src/engine/store/home-reader.js";
import { type Store, storeOn } from "../src/engine/store/store.js";
import { sealSweep } from "../src/record/documents/sealed-file.js";
import { Dice } from "../test/simulation/dice.js";
import { marketOf } from "../test/support/markets.js";

const dayMs = 86_400_000;
const hourMs = 3_600_000;
const flooders = ["a", "b", "c", "d"].map((key) => `contestants.${key} = { cli = "command", command = ["yes"] }`);
const usage = { inputTokens: 50_000, outputTokens: 4000, costUsd: 0.4 };
const ending: RunEnding = {
  exit: "finished",
  failure: null,
  answer: "",
  reportedModel: "m",
  modelSwitched: false,
  exitCode: 0,
  cliVersion: "1",
  usage,
};
const shortOutput = (): TimedEvent[] =>
  Array.from({ length: 20 }, (_, line) => ({ kind: "text", text: `Line ${line} of thought.`, offsetMs: line }));

/** What the days are made from. */
interface Makings {
  store: Store;
  dice: Dice;
  season: string;
  /** Gives each run its output. */
  output(): TimedEvent[];
}

/**
 * A paused home with that many years of full days behind it, up to today: five rounds and a sweep of 30, for four agents.
 * Its agents flood their output until a deadline of two seconds, and its replay venue has markets that are open now.
 */
export function homeWithRecord(dir: string, years: number): Home {
  return homeWithDays(dir, 365 * years, shortOutput);
}

export function homeWithDays(dir: string, days: number, output: Makings["output"]): Home {
  const home = homeAt(dir);
  const todayMs = Math.floor(Date.now() / dayMs) * dayMs;
  const firstDayMs = todayMs - days * dayMs;
  const season = new Date(firstDayMs).toISOString().slice(0, 10);
  mkdirSync(dir, { recursive: true });
  writeFileSync(
    join(dir, "markets.jsonl"),
    Array.from({ length: 40 }, (_, index) => openMarket(index, todayMs)).join("\n"),
  );
  const rules = "rules = { bet_seconds = 2, summoned_per_day = 40, void_wait_minutes = 0, high_stakes_friday = false }";
  writeFileSync(
    home.configFile,
    [
      `seasons = [${season}]`,
      'venue = { kind = "replay", file = "markets.jsonl" }',
      'sandbox.network = "shared"',
      rules,
      ...flooders,
    ].join("\n"),
  );

  const { config } = loadSettings(home, {});
  const store = storeOn(connectToWrite(home.storeFile, home.backupsDir));
  const makings = { store, dice: new Dice(Math.floor(days / 365)), season, output };
  store.transaction(() => {
    store.roster.replace(configuredRoster(config), firstDayMs);
    store.facts.set("venueKind", "replay");
    store.ruleBooks.add({ rules: config.rules, prompts: readShippedPrompts(), seasons: [season] }, firstDayMs);
    store.facts.set("paused", true);
    for (let startMs = firstDayMs; startMs < todayMs; startMs += dayMs) addDay(makings, startMs);
  });
  store.close();
  return home;
}

function openMarket(index: number, todayMs: number): string {
  const at = (days: number): string => new Date(todayMs + days * dayMs).toISOString();
  const times = { opens_at: at(-1), closes_at: at(3), resolves_at: at(4) };
  const terms = { outcomes: ["Yes", "No"], prices: [0.6, 0.4], winner: "Yes" };
  return JSON.stringify({
    id: `open${index}`,
    category: `c${index % 5}`,
    question: `Will ${index} win?`,
    ...terms,
    ...times,
  });
}

function addDay(makings: Makings, startMs: number): void {
  const { store, dice, season, output } = makings;
  const date = new Date(startMs).toISOString().slice(0, 10);
  const roster = store.roster.current();
  const markets = Array.from({ length: 35 }, (_, index) => {
    const cents = dice.between(20, 80);
    const prices = [cents / 100, (100 - cents) / 100];
    return marketOf(`${date}-${index}`, { prices, category: `c${index % 5}`, closesAtMs: startMs + 20 * hourMs });
  });
  for (const { conditionId } of markets) store.markets.follow(conditionId);

  const swept = markets.slice(5);
  const startedAtMs = startMs + 6 * hourMs;
  store.sweeps.add({ date, season, startedAtMs }, swept);
  for (const entrant of roster) store.runs.add({ sweepDate: date }, entrant, "The prompt.");
  for (const { runId } of store.sweeps.get(date).runs) {
    const answers = swept
      .map(() => dice.between(1, 100))
      .map((yes) => ({ probabilities: [yes / 100, (100 - yes) / 100] }));
    store.runs.appendOutput(runId, output());
    store.runs.end(runId, "done", ending, answers);
  }
  const previousSha256 = store.seals.last()?.sha256 ?? null;
  const file = sealSweep({ sweep: store.sweeps.get(date), duels: [], previousSha256, rehearsal: true });
  const sealedAtMs = startedAtMs + 900_000;
  store.seals.add({ date, previousSha256, sealedAtMs, ...file }, file.text);
  store.sweeps.end(date, sealedAtMs);

  for (const [slot, market] of markets.slice(0, 5).entries()) {
    addRound(makings, market, startMs + 3 * slot * hourMs);
  }

  for (const { conditionId, prices, closesAtMs } of markets) {
    const pricesMicros = prices.map((price, outcome) => Math.round(price * 1e6) + (outcome === 0 ? 10_000 : -10_000));
    store.prices.addClosing(conditionId, { pricesMicros, seenAtMs: closesAtMs, closedAtMs: closesAtMs }, closesAtMs);
  }
  for (const { conditionId, prices } of markets) {
    const won = dice.chance(prices[0] ?? 0)
      ? { winner: "Yes", payoutsMicros: [1e6, 0] }
      : { winner: "No", payoutsMicros: [0, 1e6] };
    store.markets.setStatus(
      conditionId,
      {
        state: "resolved",
        result: { ...won, resolvedAtMs: startMs + 23 * hourMs },
      },
      startMs + 23 * hourMs,
    );
  }
}

/** A round that has just been played, and awaits its result. */
export function addNewRound(home: Home): void {
  const store = storeOn(connectToWrite(home.storeFile, home.backupsDir));
  const market = marketOf(`new-${Date.now()}`, { closesAtMs: Date.now() + dayMs });
  store.transaction(() => {
    store.markets.follow(market.conditionId);
    const season = store.ruleBooks.inForce()?.seasons[0] ?? "";
    addRound({ store, dice: new Dice(1), season, output: shortOutput }, market, Date.now() - hourMs);
  });
  store.close();
}

function addRound({ store, dice, season, output }: Makings, market: Market, atMs: number): void {
  const roster = store.roster.current();
  const roundId = store.rounds.add({
    kind: "regular",
    season,
    market,
    stakeMicros: 100e6,
    sweptBefore: false,
    startedAtMs: atMs,
  });
  for (const entrant of roster) store.runs.add({ roundId }, entrant, "The prompt.");
  for (const { runId } of store.rounds.get(roundId).entries) {
    const words = {
      outcome: dice.pick(market.outcomes),
      confidence: 0.6,
      rationale: "Home form, and a fit squad.",
      quote: null,
    };
    const fill = { limitMicros: 550_000, sharesMicros: 200e6, costMicros: 100e6, wallet: null, transactions: [] };
    store.orders.addFill(runId, {
      ...words,
      ...fill,
      asks: [{ priceMicros: 500_000, sharesMicros: 900e6 }],
      orders: "paper",
      decidedMs: 1000,
    });
    store.runs.appendOutput(runId, output());
    store.runs.end(runId, "done", ending);
  }
  store.rounds.end(roundId, atMs + 2000);
}
