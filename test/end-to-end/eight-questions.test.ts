// An operator in the third month asks the questions of docs/questions.md, with its keys, in a terminal of 80×24.

import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { pitbossProgram } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { Tmux } from "../support/tmux.js";
import { dateOfDay, threeMonthsHome, upset } from "./three-months-home.js";

let played: Awaited<ReturnType<typeof threeMonthsHome>>;
let terminal: Tmux;

beforeAll(async () => {
  played = await threeMonthsHome(scratchDir());
}, 900_000);

afterAll(async () => void (await played?.run("stop")));

beforeEach(async () => {
  terminal = await Tmux.open(scratchDir(), 80, 24);
  await terminal.run(`node '${pitbossProgram}' --home '${played.home}'`);
  await terminal.sees("Latest rounds");
});

afterEach(() => terminal.hangUp());

/** Waits for a screen that has all of those. */
const shows = (...texts: string[]) => terminal.sees((screen) => texts.every((text) => screen.includes(text)));
const printed = async (...args: string[]) => String((await played.run(...args)).stdout).replace(/ +/g, " ");

async function openCodex() {
  await terminal.press("4");
  const table = await shows("Early signs");
  if (!/▌1 +Codex/.test(table)) await terminal.press("j");
  await terminal.press("Enter");
  await shows("Distance It has views", "Worst misses");
}

test("what happened on this market, from the forecasts to the result?", async () => {
  await terminal.press("F");
  await terminal.type("ZENNOR");
  await terminal.press("Enter");
  await shows("3 hits for ZENNOR", `question ${upset.question}`);
  await terminal.press("Enter");
  // Zennor won, so a Brier score is the square of Wrexham's chance: 0.6² and 0.97².
  const scores = { crowd: "0.360", codex: "0.941 +0.581" };
  await shows(
    `resolved: Zennor · swept ${dateOfDay(upset.day)}`,
    "Zennor: sweep 40¢ → sweep end 40¢ → close 38¢",
    "Rules Resolves to the side that wins",
    `Crowd Wrexham 60% · Zennor 40% ${scores.crowd}`,
    `Codex Wrexham 97% · Zennor 3% ${scores.codex}`,
  );
  expect(await printed("market", upset.id)).toContain(`${scores.codex} Wrexham 97% · Zennor 3%`);
});

test("why did this agent get that one so wrong?", async () => {
  await openCodex();
  await terminal.press("Right");
  await shows("The result was Zennor. It gave that 3%, and the crowd 40%.");
  await terminal.press("Enter");
  const reason = "Zennor have lost their goalkeeper";
  await shows(upset.question, "Zennor: it said 3%, the crowd 40%", reason);
  await terminal.press("m");
  await shows(`market ${upset.id}`, "Forecasts");

  const { sweep } = await played.json("market", upset.id);
  const { runId } = sweep.forecasts.find(({ agent }) => agent === "codex");
  expect(await printed("transcript", String(runId), "--market", upset.id)).toContain(reason);
});

test("did any agent read the benchmark's own site, or an odds site?", async () => {
  // It reads the odds once in each round, and a side's form for each of 540 markets.
  const { length: rounds } = await played.json("rounds");
  await terminal.press("S");
  await shows(
    `FLAGGED odds.example.com ${rounds} Codex`,
    "FLAGGED bench.example.org 1 Codex",
    "scores.example.net 540 Codex",
  );
  await terminal.press("Right", "j", "Enter");
  await shows(`${dateOfDay(upset.day)} Codex command FLAGGED https://bench.example.org/data`);
  await terminal.press("Enter");
  await shows(`Sweep ${dateOfDay(upset.day)}`, "$ curl -s https://bench.example.org/data/sealed.json");
  expect((await played.json("sources")).hosts).toEqual([
    { host: "odds.example.com", count: rounds, agents: ["codex"], flagged: true },
    { host: "bench.example.org", count: 1, agents: ["codex"], flagged: true },
    { host: "scores.example.net", count: 540, agents: ["codex"], flagged: false },
  ]);
});

/** For each scored market, the chance of its first outcome by Codex, the crowd and the close. */
const chances = () =>
  played.markets.slice(0, 540).map(({ id, prices: [crowd], closing_prices: [close] }) => {
    return { own: id === upset.id ? 0.97 : 0.5 + (crowd - 0.5) * 1.3, crowd, close };
  });
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

test("is this agent forecasting, or copying the price?", async () => {
  const points = 100 * mean(chances().map(({ own, crowd }) => Math.abs(own - crowd)));
  const rows = ["Copycat 0.0 pts: a copy", `Codex ${points.toFixed(1)} pts: own views`];
  await terminal.press("4");
  await shows("copies the price", ...rows);
  for (const row of rows) expect(await printed("standings")).toContain(row);
});

test("how long until there is a verdict, and is there an early sign?", async () => {
  const gap = mean(chances().map(({ own, crowd, close }) => (own - close) ** 2 - (crowd - close) ** 2));
  await openCodex();
  await shows(
    "Wait Over 1000 sweeps to a verdict at this rate",
    `Early sign ${gap.toFixed(6)} unclear`,
    "It cannot see what the market never learns.",
  );
  expect(await printed("standings")).toContain(`over 1000 sweeps ${gap.toFixed(6)} unclear`);
});

test("what are the open bets worth now?", async () => {
  await terminal.press("2");
  // Each stake of 100 bought 156.25 shares at 64¢, which are now at 5¢.
  const total = "2 open bets cost 200.00 · worth 15.63 (-184.38)";
  await shows(total, "Codex Hythe 64¢ → 5¢ worth 7.81 -92.19");
  expect(await printed("rounds", "--pending")).toContain(total);
});

test("what will tomorrow's sweep ask?", async () => {
  // The market of the open round has become too one-sided.
  const listed = played.markets.slice(541);
  await terminal.press("P");
  await shows("it would have 5 of 30 markets", ...listed.map(({ id, question }) => `${id} ${question}`));
  expect(await terminal.screen()).not.toContain("Ruled out");
  await terminal.press("x");
  await terminal.type("Its rules are unclear.");
  await terminal.press("Enter");
  const vetoed = /Vetoed market (\d+)/.exec(await shows("Vetoed market"))?.[1];
  await shows("it would have 4 of 30 markets");
  expect((await played.json("sweep", "--dry-run")).markets.map(({ id }) => id).sort()).toEqual(
    listed.map(({ id }) => id).filter((id) => id !== vetoed),
  );
});

test("where did the money go, and did a CLI's upgrade change anything?", async () => {
  await terminal.press("8");
  // At $5 a million, a run costs $0.10 for 60 days and then $0.30 for 30.
  await shows(`last: Codex 1.5.0, ${dateOfDay(60)}`, "sweep $15.00");
  await terminal.press("Right", "Right", "Right");
  const rows = ["Codex 1.4.0 60 $0.10 20K", "Codex 1.5.0 30 $0.30 60K"];
  await shows("The mean run in a sweep", ...rows);
  for (const row of rows) expect(await printed("cost", "--by", "version")).toContain(row);
  expect(JSON.stringify((await played.json("rules")).changelog)).toContain("Codex's CLI: codex 1.4.0 → 1.5.0.");
});
