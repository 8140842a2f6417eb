import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDir } from "../support/scratch.js";
import { AgentpitServer } from "../support/servers/agentpit-server.js";
import { type ExchangeMarket, exchangeMarket } from "../support/servers/exchange-market.js";
import { serving } from "../support/venues.js";
import { commandsOn } from "./replay-home.js";

const answer = JSON.stringify({ forecasts: [{ id: 1, probabilities: { "Hawai’i": 99, Stanford: 1 } }] });
const script = `bench bet --outcome 'Hawai’i' --confidence 0.7 --rationale r || echo '${answer}'`;

async function homeOn(markets: ExchangeMarket[]) {
  const server = new AgentpitServer(markets);
  const { url } = await serving(server.http);
  const home = scratchDir();
  writeFileSync(
    join(home, "pitboss.toml"),
    `seasons = [2020-01-01]
    venue = { kind = "agentpit", url = "${url}", orders = "paper" }
    sandbox.network = "shared"
    contestants.mine = { cli = "command", command = ${JSON.stringify(["/bin/sh", "-c", script])} }`,
  );
  return commandsOn(home);
}

test("only a market with a crowd's price is swept, under its event's title, and typography changes no answer", async () => {
  const { run, json } = await homeOn([
    exchangeMarket(1, { outcomes: ["Hawai'i", "Stanford"], question: "Set 1", eventTitle: "Hawai'i vs. Stanford" }),
    exchangeMarket(2, { fields: { outcomePrices: '["0.6","0"]' } }),
    exchangeMarket(3, { bids: [[0.01, 9]], asks: [[0.99, 9]] }),
    // Only the books show what is wrong with these two.
    exchangeMarket(4, { fields: { outcomePrices: '["0.3","0.7"]', bestBid: 0.29, bestAsk: 0.31 } }),
    exchangeMarket(5, { bids: [[0.01, 9]], asks: [[0.99, 9]], fields: { bestBid: 0.49, bestAsk: 0.51 } }),
  ]);
  const { stdout } = await run("markets");
  expect(stdout).toMatch(/^2 .* no: no-price$/m);
  expect(stdout).toMatch(/^3 .* yes, but not swept: its best asks add up to over 1.20, or its prices to too little$/m);
  expect((await run("round", "4")).stderr).toContain("(no-price)");

  const sweep = await json("sweep");
  expect(sweep.markets.map(({ market }) => market.question)).toEqual(["Hawai'i vs. Stanford: Set 1"]);
  expect(JSON.stringify(sweep)).toContain('"probabilities":[0.99,0.01]');
  expect((await json("round", "1")).entries).toMatchObject([{ bet: { outcome: "Hawai'i" } }]);
});

test("a short id that two markets share asks for the condition id, which `markets` shows", async () => {
  const [first, second] = [exchangeMarket(1), { ...exchangeMarket(2), id: 1 }];
  const { run, json } = await homeOn([first, second, exchangeMarket(3)]);
  for (const args of [
    ["veto", "1", "--reason", "A test."],
    ["round", "1"],
  ]) {
    const { stderr } = await run(...args);
    for (const words of ["Give the condition id", first.conditionId, second.conditionId])
      expect(stderr).toContain(words);
  }
  const ids = String((await run("markets")).stdout).match(/^(0x\w+|\d+)/gm);
  expect(ids?.sort()).toEqual([first.conditionId, second.conditionId, "3"].sort());

  expect(await json("veto", second.conditionId, "--reason", "A test.")).toMatchObject({ sharesId: true });
  const vetoed = (await json("markets")).filter(({ reasons }) => reasons.includes("vetoed"));
  expect(vetoed).toMatchObject([{ conditionId: second.conditionId }]);
});
