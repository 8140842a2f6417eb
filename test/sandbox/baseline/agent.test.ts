import { expect, test } from "vitest";
import type { BenchHandler, Launch } from "../../../src/contract/agent.js";
import { benchRequestSchema } from "../../../src/contract/bench-protocol.js";
import { baselineStrategies } from "../../../src/contract/contestant.js";
import type { RunnerOptions } from "../../../src/sandbox/agent-runner.js";
import { markedSeconds, processesWith, until } from "../../support/processes.js";
import { contestantWith, play, start } from "../../support/runner.js";
import { type Prices, roundPrompt, sweepPrompt } from "./prompts.js";

const prices = Object.entries({ Owls: 0.5, Draw: 0.2, Foxes: 0.3 }) as Prices;
const round = roundPrompt("Owls vs. Foxes", prices);
const sweep = sweepPrompt([
  ["Owls vs. Foxes", prices],
  ["Rain?", Object.entries({ Yes: 0.66, No: 0.44 })],
]);
const baseline = (model: string) => contestantWith({ cli: "baseline", model });

function playAs(model: string, launch: Partial<Launch>, options: Partial<RunnerOptions> = {}) {
  return play(baseline(model), { ...options, launch });
}

test.each([
  ["favourite", "Owls"],
  ["longshot", "Draw"],
])("%s bets on %s with one call of bench", async (model, outcome) => {
  const run = await playAs(model, { prompt: round });
  expect(run).toMatchObject({ exit: "finished", reportedModel: model, requests: [{ cmd: "bet", outcome }] });
  expect(benchRequestSchema.safeParse(run.requests[0]).success).toBe(true);
});

test("Favourite forecasts the prices, scaled to add up to 1", async () => {
  expect(JSON.parse((await playAs("favourite", { prompt: sweep, bench: null })).answer)).toEqual({
    forecasts: [
      { id: "1", probabilities: { Owls: 0.5, Draw: 0.2, Foxes: 0.3 } },
      { id: "2", probabilities: { Yes: 0.6, No: 0.4 } },
    ],
  });
});

test("the strategies forecast differently, and a seed repeats a forecast", async () => {
  const answer = async (model: string, seed: string) =>
    (await playAs(model, { prompt: sweep, bench: null, seed })).answer;
  const answers = await Promise.all(baselineStrategies.map((model) => answer(model, "1")));
  expect(new Set(answers).size).toBe(4);
  expect(answers).toContain(await answer("noisy", "1"));
  expect(answers).not.toContain(await answer("noisy", "2"));
});

test("a paced baseline shows its research, fits a short clock, and makes the same bet", async () => {
  const results = {
    market: { stake: 100, seconds_left: 2, end_date: "2026-10-11T16:00:00Z" },
    book: { asks: [{ price: "0.51", size: "120.5" }] },
    history: {},
    bet: { shares: 196.07, avg_price: 0.51, stake_filled: 100 },
  };
  const requests: unknown[] = [];
  const bench: BenchHandler = async (request) => {
    requests.push(request);
    return { ok: true, result: results[benchRequestSchema.parse(request).cmd] };
  };
  const paced = await playAs("noisy", { prompt: round, allowanceMs: 2000, bench }, { pacedBaselines: true });
  expect(paced.textsOf("tool").slice(0, 2)).toEqual(["$ bench market", "$ bench book --outcome Owls"]);
  expect(paced.textsOf("tool-result")).toContain("asks: 121 at 0.51");
  expect(paced.textsOf("tool-result").at(-1)).toBe("196.07 shares at 0.51, for 100");
  expect(new Set(paced.textsOf("thought")).size).toBe(6);
  expect(requests.slice(-1)).toEqual((await playAs("noisy", { prompt: round })).requests);
});

test("a refused bet is shown, and is no crash", async () => {
  const run = await playAs("coin", { prompt: round, bench: async () => ({ ok: false, error: "No sellers." }) });
  expect(run).toMatchObject({ exit: "finished", answer: "My bet was refused." });
  expect(run.textsOf("tool-result")[0]).toContain("No sellers.");
});

const unconfined = { unconfinedBaselines: true, env: { PATH: "" } };

test("without bubblewrap a baseline makes the same bet and the same forecasts", async () => {
  for (const launch of [{ prompt: round }, { prompt: sweep, bench: null }]) {
    const { requests, answer } = await playAs("noisy", launch);
    expect(await playAs("noisy", launch, unconfined)).toMatchObject({ exit: "finished", requests, answer });
  }
});

test("an unconfined baseline can be stopped", async () => {
  const seed = markedSeconds();
  const run = await start(baseline("coin"), { ...unconfined, pacedBaselines: true, launch: { prompt: round, seed } });
  await until(() => run.events.length > 0);
  run.stop();
  expect(await run.ending).toMatchObject({ exit: "stopped", failure: null });
  expect(processesWith(seed)).toEqual([]);
});
