import { expect, test } from "vitest";
import type { BenchReply } from "../../../src/contract/agent.js";
import type { Round } from "../../../src/contract/records.js";
import { bet, type Script } from "../../simulation/world/agents.js";
import { deadLogin, playRound, quietWorld, settleFor } from "../../simulation/world/scenes.js";
import { day, hour } from "../../simulation/world/world.js";

const exits = (round: Round) => round.entries.map(({ exitReason }) => exitReason);

/** Plays a round in which Ann sends the requests one after another. */
async function replies(...requests: unknown[]) {
  const answers: BenchReply[] = [];
  const ann: Script = async (turn) => {
    for (const request of requests) answers.push(await turn.bench(request));
  };
  return { round: await playRound(quietWorld({}, { ann })), answers };
}

const betOrder = { cmd: "bet", outcome: "Yes", confidence: 0.6, rationale: "Form." };

test("a bet is filled from the book, and the second is refused", async () => {
  const { round, answers } = await replies(
    { ...betOrder, outcome: " yes ", quote: "Easy." },
    { ...betOrder, outcome: "No" },
  );
  const receipt = {
    placed: true,
    outcome: "Yes",
    avg_price: 0.625,
    shares: 160,
    stake_filled: 100,
    unspent: 0,
    quote: "Easy.",
  };
  expect(answers).toEqual([
    { ok: true, result: receipt },
    { ok: false, error: "You have placed your one bet." },
  ]);
  expect(round.entries[0]?.bet).toMatchObject({
    sharesMicros: 160e6,
    costMicros: 100e6,
    limitMicros: 675_000,
    orders: "paper",
  });
});

test.each([
  ["an unknown outcome", { ...betOrder, outcome: "Maybe" }, /Choose one of: Yes, No/],
  ["a confidence over 1", { ...betOrder, confidence: 7 }, /confidence/],
  ["a maximum price of 0", { ...betOrder, max_price: 0 }, /max_price/],
  ["a maximum under the best ask", { ...betOrder, max_price: 0.5 }, /Nothing is on offer/],
  ["no object", [1], /Bad request/],
  ["an unknown command", { cmd: "withdraw" }, /Bad request/],
])("%s is refused, and leaves the bet unused", async (_, request, error) => {
  const { answers } = await replies(request, betOrder);
  expect(answers).toMatchObject([{ ok: false, error: expect.stringMatching(error) }, { ok: true }]);
});

test("a quote with a link is dropped, and the bet stands", async () => {
  const { round, answers } = await replies({ ...betOrder, quote: "www.example.test", rationale: "é".repeat(3000) });
  expect(answers).toMatchObject([{ ok: true, result: { quote_dropped: "it has a link" } }]);
  expect(round.entries[0]?.bet).toMatchObject({ quote: null, rationale: "é".repeat(2000) });
});

test("bench shows the market and the book", async () => {
  const { answers } = await replies({ cmd: "market" }, { cmd: "book", outcome: "no" });
  expect(answers).toMatchObject([
    { result: { outcomes: ["Yes", "No"], prices: [0.625, 0.375], best_ask: 0.625, stake: 100, seconds_left: 300 } },
    { result: { outcome: "No", bids: [], asks: [{ price: "0.375", size: "1000000" }] } },
  ]);
});

test("a bet that arrives in the last moment stands, though its order ends a minute later", async () => {
  const ann: Script = async (turn) => {
    await turn.sleep(299_999);
    world.exchange.orderFaults.push("slow");
    await bet(turn);
  };
  const world = quietWorld({ orders: "live" }, { ann });
  const round = await playRound(world);
  expect(round.entries[0]).toMatchObject({ exitReason: "bet", bet: { decidedMs: 299_999 } });
  expect((round.endedAtMs ?? 0) - round.startedAtMs).toBe(354_999);
});

test("sleeping and merely claiming a bet are forfeits, and each agent is started once", async () => {
  const ann: Script = async () => ({ answer: "Bet placed. Also: quota, usage limit reached." });
  const world = quietWorld({}, { ann, bob: (turn) => turn.sleep(hour).then(() => undefined) });
  const round = await playRound(world);
  expect([round.state, ...exits(round)]).toEqual(["awaiting_resolution", "crash", "timeout"]);
  expect(world.agents.started.map(({ key }) => key)).toEqual(["ann", "bob"]);
});

test("after its bet an agent has 30 seconds, and a model that it never reported stays unknown", async () => {
  const ann: Script = async (turn) => {
    await bet(turn);
    await turn.sleep(hour);
  };
  const round = await playRound(quietWorld({}, { ann }));
  expect((round.endedAtMs ?? 0) - round.startedAtMs).toBe(30_000);
  expect(round.entries[0]).toMatchObject({ exitReason: "bet", requestedModel: "ann-1", reportedModel: null });
});

test("an infrastructure failure voids the round at once, and keeps the fills on record", async () => {
  const bob: Script = (turn) => turn.sleep(20_000).then(() => ({ exit: "crashed", failure: deadLogin }));
  const world = quietWorld(
    { keys: ["ann", "bob", "cy"] },
    { bob, cy: (turn) => turn.sleep(hour).then(() => undefined) },
  );
  const round = await playRound(world);
  expect(round.void).toMatchObject({ cause: "login", reason: "Bob could not sign in." });
  expect(exits(round)).toEqual(["bet", "infra", "infra"]);
  expect((round.endedAtMs ?? 0) - round.startedAtMs).toBe(20_000);
  expect(world.store.incidents.all()).toMatchObject([{ roundId: 1, cause: "login", evidence: "Not signed in." }]);
});

test("a failure after the agent's own bet voids nothing", async () => {
  const ann: Script = (turn) => bet(turn).then(() => ({ exit: "crashed", failure: deadLogin }));
  expect((await playRound(quietWorld({}, { ann }))).void).toBeNull();
});

test("an agent that cannot reach the gate voids the round before any rival starts", async () => {
  const world = quietWorld();
  world.agents.onLaunch = () => world.agents.faults.set("sandbox", { ...deadLogin, cause: "sandbox" });
  expect((await playRound(world)).void?.cause).toBe("sandbox");
  expect(world.agents.started).toEqual([]);
});

test.each([
  ["its bet", betOrder, false, "venue"],
  ["its look at the market", { cmd: "market" }, false, "venue"],
  ["a first try, when the second gets through", betOrder, true, undefined],
])("an outage that meets %s is no forfeit", async (_, request, triesAgain, cause) => {
  const ann: Script = async (turn) => {
    world.exchange.isDown = true;
    await turn.bench(request);
    world.exchange.isDown = false;
    if (triesAgain) await bet(turn);
  };
  const world = quietWorld({}, { ann });
  expect((await playRound(world)).void?.cause).toBe(cause);
});

test("an agent is reminded of its own counted rounds alone", async () => {
  const world = quietWorld({ start: "2026-10-08T23:00:00Z" }, { bob: (turn) => bet(turn, "No").then(() => undefined) });
  await playRound(world, "a");
  await world.advance(2 * hour);
  await playRound(world, "b");
  await playRound(world, "c", "summoned");
  await world.operations.voidRound({ roundId: (await playRound(world, "d")).id, reason: "Spoiled." });
  await settleFor(world, 3 * day);
  world.list("later");
  await playRound(world, "later");
  const memories = world.agents.started.slice(-2).map(({ prompt }) => prompt.split("\n\n").at(-1));
  const header = "Newest first (question | your pick | winner | result | profit):";
  expect(memories).toEqual([
    `Your last 1 round: 1-0, net +60.0 tokens.\n${header}\nWill b happen? | Yes | Yes | won | +60.0\n`,
    `Your last 1 round: 0-1, net -100.0 tokens.\n${header}\nWill b happen? | No | Yes | lost | -100.0\n`,
  ]);
});

test.each([
  ["a look that could have been tried again", "market", false, undefined],
  ["a look during an outage that lasts", "market", true, "venue"],
  ["a price history", "history", true, undefined],
])("sleeping after failing at %s", async (_, cmd, staysDown, cause) => {
  const ann: Script = async (turn) => {
    world.exchange.isDown = true;
    await turn.bench({ cmd });
    world.exchange.isDown = staysDown;
    await turn.sleep(hour);
  };
  const world = quietWorld({ keys: ["ann"] }, { ann });
  expect((await playRound(world)).void?.cause).toBe(cause);
});

test("a market that shuts before the agents bet voids the round", async () => {
  const world = quietWorld();
  world.list("brief", {}, { resolvesAtMs: world.time.trueMs + 5000 });
  expect((await playRound(world, "brief")).void?.cause).toBe("venue");
});

test("a flood is saved as it comes, with no line lost or out of order", async () => {
  const lines = Array.from({ length: 12_200 }, (_, index) => String(index));
  let savedAtOnce = 0;
  const savedLines = () =>
    world.store.runs.transcript(1).events.flatMap(({ kind, text }) => (kind === "note" ? [] : text));
  const ann: Script = async (turn) => {
    for (const line of lines) turn.say(line);
    savedAtOnce = savedLines().length;
  };
  const world = quietWorld({}, { ann });
  await playRound(world);
  expect(savedAtOnce).toBe(12_000);
  expect(savedLines()).toEqual(lines);
});

test("a bet that arrives after the deadline is refused, even if the kill has not come yet", async () => {
  let reply: BenchReply | undefined;
  const ann: Script = async (turn) => {
    // The time passes and no timer fires, as when the engine's loop is held up.
    world.time.trueMs += 300_000;
    reply = await bet(turn);
  };
  const world = quietWorld({ keys: ["ann"] }, { ann });
  expect((await playRound(world)).entries[0]?.bet).toBeNull();
  expect(reply).toEqual({ ok: false, error: "The clock has run out." });
});
