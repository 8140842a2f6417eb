import { expect, test } from "vitest";
import type { BenchReply } from "../../../src/contract/agent.js";
import { InfrastructureError } from "../../../src/contract/failure.js";
import { bet, type Script, type Turn } from "../../simulation/world/agents.js";
import { playRound, quietWorld } from "../../simulation/world/scenes.js";
import { World } from "../../simulation/world/world.js";

const outcomes = ["Yes", ...Array.from({ length: 39 }, (_, index) => `Runner ${index}`)];

/** Ann sends 30 requests a second for 20 seconds and then bets, on a venue that takes 20 in any 10 seconds. */
async function roundBeside(request: (turn: Turn, count: number) => Promise<unknown>, orders: "paper" | "live") {
  const world = new World({ orders });
  world.list("a", { outcomes, prices: outcomes.map((_, index) => (index === 0 ? 0.61 : 0.01)) });
  let askedAtMs: number[] = [];
  world.exchange.onRequest = () => {
    askedAtMs = [...askedAtMs.filter((atMs) => atMs > world.time.trueMs - 10_000), world.time.trueMs];
    if (askedAtMs.length > 20) throw new InfrastructureError("venue", "HTTP 429");
  };
  world.exchange.unmatchedOutcome = 1;
  world.agents.scripts.set("ann", async (turn) => {
    for (let count = 0; count < 600; count += 1) {
      request(turn, count);
      await turn.sleep(33);
    }
    await bet(turn);
  });
  return playRound(world.open());
}

const lowBet = (turn: Turn) => bet(turn, "Yes", { max_price: 0.01 });
const history = (turn: Turn, count: number) => turn.bench({ cmd: "history", outcome: outcomes[count % 40] });
const look = (turn: Turn, count: number) => turn.bench({ cmd: count % 2 ? "market" : "book" });

test.each([
  ["bets under the best ask", lowBet],
  ["the history of each outcome", history],
  ["looks at the market and the book", look],
])("a flood of %s costs nobody a bet", async (_, request) => {
  const round = await roundBeside(request, "paper");
  expect(round).toMatchObject({ void: null, entries: [{ exitReason: "bet" }, { exitReason: "bet" }] });
});

test("live orders that match nothing cost a rival no bet, and their sender its tries", async () => {
  const round = await roundBeside((turn) => bet(turn, "Runner 0"), "live");
  expect(round).toMatchObject({ void: null, entries: [{ bet: null }, { exitReason: "bet" }] });
});

test("a bet is filled from the book as it is, and a refusal lasts for two seconds at most", async () => {
  const replies: BenchReply[] = [];
  const moveTo = (price: number) => world.list("a", { prices: [price, 1 - price] });
  const ann: Script = async (turn) => {
    replies.push(await bet(turn, "Yes", { max_price: 0.55 }));
    moveTo(0.4);
    await turn.sleep(2000);
    await turn.bench({ cmd: "book" });
    moveTo(0.5);
    replies.push(await bet(turn, "Yes", { max_price: 0.55 }));
  };
  const world = quietWorld({}, { ann });
  await playRound(world);
  expect(replies).toMatchObject([{ ok: false }, { result: { avg_price: 0.5 } }]);
});

test("requests that wait for their turn do not make a round longer than its clock", async () => {
  const ann: Script = async (turn) => {
    await turn.sleep(295_000);
    await Promise.all(outcomes.flatMap((_, count) => [history(turn, count), bet(turn, "No")]));
  };
  const world = quietWorld({ orders: "live" }, { ann });
  world.list("many", { outcomes: outcomes.with(1, "No"), prices: outcomes.map((_, at) => (at ? 0.01 : 0.61)) });
  world.exchange.unmatchedOutcome = 1;
  world.agents.turnMs = 0;
  const round = await playRound(world, "many");
  expect((round.endedAtMs ?? 0) - round.startedAtMs).toBe(300_000);
});
