import { expect, test } from "vitest";
import { agentProfileOf } from "../../../src/record/stats/agent-profile.js";
import { standingsOf } from "../../../src/record/stats/standings.js";
import { missSentence } from "../../../src/text/early-signs.js";
import { agentPage } from "../../../src/ui/pages/agent.js";
import { contestant, forecaster, market, publicRecord, sweep, swept } from "../../support/invented-record.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aStatus } from "../records.js";

/** Five days of even markets that close at 60% and that Yes wins. Bob copies the price. */
function engineWithPlay() {
  const chances = { ann: (at: number) => (at === 0 ? 0.45 : 0.7), bob: () => 0.5, cat: () => 0.495, dan: () => 0.2 };
  const sweeps = Array.from({ length: 5 }, (_, day) => {
    const markets = Array.from({ length: 10 }, (_, at) => ({
      ...swept(market(`${day}${at}`, { prices: [0.5, 0.5] })),
      closingPricesMicros: [600_000, 400_000],
    }));
    const runs = Object.entries(chances).map(([agent, chance]) =>
      forecaster(
        agent,
        markets.map((_, at) => chance(at)),
      ),
    );
    return sweep(day, markets, runs);
  });
  const record = publicRecord({ roster: Object.keys(chances).map(contestant), sweeps });
  const engine = new FakeEngine();
  engine.standings = standingsOf(record);
  engine.supply({ profile: async ({ agent }) => agentProfileOf(record, agent, () => 9001) });
  return { engine, firstMarket: sweeps[0].markets[0].market };
}

test("the first screen of Standings says who copies, how long a verdict will take, and the early sign with its limit", async () => {
  const operator = await attach(engineWithPlay().engine);
  await operator.press("4");
  const screen = operator.reads();
  expect(screen).toMatch(/BOB .* copies the price/);
  expect(screen).toContain("Agent Distance from crowd Verdict at this rate Early sign");
  expect(screen).toContain("ANN 18.5 pts: own views in 9 sweeps +0.001250 bad");
  expect(screen).toContain("BOB 0.0 pts: a copy never: no gap none: a copy");
  expect(screen).toContain("CAT 0.5 pts: near a copy");
  expect(screen).toContain("It cannot see what the market never learns.");
});

test("an agent's page answers the same, and says why a miss was bad", async () => {
  const operator = await attach(engineWithPlay().engine);
  await operator.press("4", "enter");
  expect(operator.reads()).toContain("It has views of its own: 18.5 points from the crowd, on average.");
  expect(operator.reads()).toContain("A confirmed verdict in 9 sweeps, at this rate.");
  expect(operator.reads()).toMatch(/Early sign \+0\.001250 bad \(.* on 50 closes\).*never learns/s);

  await operator.press("right");
  expect(operator.reads().replace(/\s+/g, " ")).toContain(
    "The result was Yes. It gave that 45%, and the crowd 50%. The market moved away from the agent, to close at 60%.",
  );
});

test("a miss opens its run at the market's mention, and offers the market's page", async () => {
  const { engine, firstMarket } = engineWithPlay();
  const profile = await engine.operations.profile({ agent: "ann" });
  const queries = {
    read: (name: string) => ({ value: name === "profile" ? profile : null, error: name === "profile" ? null : "away" }),
  };
  const [misses] = agentPage("ann", { queries, status: aStatus(), width: 80 }).sections;
  expect(misses.rows[0].target()).toMatchObject({
    opens: { name: "run", runId: 9001, play: { date: "2026-10-09" }, at: { marketId: firstMarket.id } },
    marketPage: firstMarket.conditionId,
  });
});

test("a copy has the same verdict on its page as in Standings", async () => {
  const operator = await attach(engineWithPlay().engine);
  operator.session.open({ name: "agent", agent: "bob" });
  await operator.wait(0);
  expect(operator.reads()).toContain("copies the price · 95% interval");
});

test.each([
  [0.38, "towards"],
  [0.01, "towards"],
  [0.9, "away from"],
])("from the crowd's 0.4, a close of %f moved %s an agent that said 0.3", (closingProbability, way) => {
  const call = { winner: "Yes", probability: 0.3, crowdProbability: 0.4, closingProbability };
  expect(missSentence(call)).toContain(`moved ${way} the agent`);
});

test("an agent's page waits for the standings, so that no section shifts", async () => {
  const { engine } = engineWithPlay();
  let answer = (_: unknown) => {};
  engine.supply({ standings: () => new Promise((resolve) => (answer = resolve)) });
  const operator = await attach(engine);
  operator.session.open({ name: "agent", agent: "ann" });
  await operator.wait(0);
  expect(operator.reads()).toContain("Loading…");
  answer(engine.standings);
  await operator.wait(0);
  expect(operator.reads()).toMatch(/Distance.*Worst misses/s);
});
