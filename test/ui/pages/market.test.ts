import { expect, test } from "vitest";
import { bet, forecastAll } from "../../simulation/world/agents.js";
import { playRound, playSweep, quietWorld, settleFor } from "../../simulation/world/scenes.js";
import { day, hour, type World } from "../../simulation/world/world.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aBet, aCandidate, aRound, nowMs } from "../records.js";

/** A console on the real engine. Some reports load their code first, so each key waits for what it asked. */
async function consoleOn(world: World) {
  const asked: Promise<unknown>[] = [];
  const noted = (operation: (request: unknown) => unknown) => (request: unknown) => {
    const answer = operation(request);
    asked.push(Promise.resolve(answer));
    return answer;
  };
  const operations = Object.fromEntries(Object.entries(world.operations).map(([name, each]) => [name, noted(each)]));
  const operator = await attach(new FakeEngine(), { operations });
  async function press(...keys: string[]) {
    for (const key of keys) {
      await operator.press(key);
      while (asked.length > 0) {
        await Promise.allSettled(asked.splice(0));
        await operator.wait(0);
      }
    }
  }
  return { ...operator, press };
}

test("a sweep's market opens its story, from which Enter leads to a run, the sweep and the round", async () => {
  const world = quietWorld(
    { pollMs: hour },
    { bob: async (turn) => (turn.isSweep ? forecastAll(turn, 0.2) : void (await bet(turn, "No"))) },
  );
  Object.assign(world.exchange.listings.get("0xa")?.market ?? {}, { description: "Yes if it rains.\n\x1b[2JAt noon." });
  await playSweep(world);
  await playRound(world);
  await settleFor(world, 2 * day + 2 * hour);
  const operator = await consoleOn(world);
  await operator.press("3", "enter", "right", "enter");
  for (const words of [
    "market a · resolved: Yes · swept 2026-10-12 · round 1",
    "Yes: sweep 62.5¢ →",
    "Rules Yes if it rains. At noon.",
    "Crowd Yes 63% · No 38% 0.141",
    "Yes 20% · No 80% 0.640 +0.499",
    "A hunch.",
  ])
    expect(operator.reads()).toContain(words);

  await operator.press("enter");
  expect(operator.reads()).toContain("Condition id 0xa");
  await operator.press("esc", "right", "enter");
  expect(operator.reads()).toContain("SHA-256");
  await operator.press("esc", "j", "j", "enter");
  expect(operator.reads()).toContain("Yes: it said 20%, the crowd 63%");
  await operator.press("esc", "right", "right", "right", "j", "j", "j");
  expect(operator.selected()).toContain("Round 1 began");
  await operator.press("enter");
  expect(operator.reads()).toContain("#1 Will a happen?");
  await operator.press("G", "enter");
  expect(operator.reads()).toContain("Rules Yes if it rains.");
});

test("a veto from the preview brings in the replacement, and one of a swept market says that it is still scored", async () => {
  const world = quietWorld({ rules: { sweep_markets: 2 } });
  await playSweep(world);
  const operator = await consoleOn(world);
  await operator.press("3", "P");
  expect(operator.reads()).toContain("The next sweep is due 2026-10-13 06:00 UTC");
  expect(operator.selected()).toContain("Will c happen?");
  await operator.press("x", "N", "o", "enter");
  expect(operator.selected()).toContain("Will d happen?");
  expect(operator.reads()).toContain("Will e happen?");

  await operator.press("5");
  expect(operator.selected()).toMatch(/Will a happen\? +yes +10-12/);
  await operator.press("enter", "x");
  expect(operator.reads()).toContain("still scored. To void it there, open the market and press v");
});

test.each([
  ["x", "N", "enter"],
  ["r", "enter"],
])("after %s in Markets the cursor stays in its place", async (...keys) => {
  const engine = new FakeEngine();
  const listed = (...ids: string[]) => ids.map((id) => aCandidate({ id, question: `Question ${id}` }));
  engine.markets = listed("1", "2", "3", "4");
  const operator = await attach(engine);
  await operator.press("5", "j", ...keys);
  const row = operator.selectedRow();
  engine.markets = [...listed("1", "3", "4"), aCandidate({ id: "2", eligible: false, reasons: ["played"] })];
  await operator.change();
  expect(operator.selected()).toContain("Question 3");
  expect(operator.selectedRow()).toBe(row);
});

test("Bets values each open bet, and leaves one with no price out of the totals", async () => {
  const priced = aRound(2, { listedNow: { pricesMicros: [50_000, 950_000], seenAtMs: nowMs - 2 * hour } });
  const longShot = { ...aBet, sharesMicros: 454_545_454, valueNowMicros: 22_727_273 };
  priced.entries = priced.entries.map((entry) => ({ ...entry, bet: entry.bet && longShot }));
  const engine = new FakeEngine();
  engine.rounds = [priced, aRound(1, { listedNow: null })];
  const operator = await attach(engine);
  await operator.press("2");
  for (const words of [
    "6 open bets cost 600.00 · the 3 with a price: worth 68.18 (-231.82)",
    "Claude -77.27 · Codex -77.27 · Gemini -77.27",
    "Claude Owls 22¢ → 5¢ worth 22.73 -77.27",
    "The price is 2h 0m old.",
    "Claude Owls 63¢ → ? no price",
  ])
    expect(operator.reads()).toContain(words);
  await operator.press("G");
  expect(operator.reads()).toContain("All 6 600.00 68.18 -231.82 3");
});
