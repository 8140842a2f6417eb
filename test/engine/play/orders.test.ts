import { expect, test } from "vitest";
import { bet, type Script } from "../../simulation/world/agents.js";
import type { OrderFault } from "../../simulation/world/exchange.js";
import { incidentTitles, playRound, quietWorld, settleFor } from "../../simulation/world/scenes.js";
import { day, hour } from "../../simulation/world/world.js";

const alone = { orders: "live", keys: ["ann"] } as const;
const liveWorld = (scripts = {}) => quietWorld({ ...alone, keys: [...alone.keys] }, scripts);

test.each<OrderFault>(["lose-reply", "lose-request", "settlement-fails"])(
  "after %s there is one fill, on record",
  async (fault) => {
    const world = liveWorld();
    world.exchange.orderFaults.push(fault);
    const round = await playRound(world);
    expect(world.exchange.ledger).toHaveLength(1);
    expect(round.entries[0]?.bet).toMatchObject({
      sharesMicros: 160e6,
      costMicros: 100e6,
      orders: "live",
      wallet: "0xann",
    });
    expect(round.void).toBeNull();
  },
);

test("an exchange that keeps failing to settle voids the round", async () => {
  const world = liveWorld();
  world.exchange.orderFaults.push("settlement-fails", "settlement-fails", "settlement-fails");
  expect((await playRound(world)).void?.cause).toBe("venue");
});

test("a bet that arrives while another is being placed waits for it", async () => {
  let placed: boolean[] = [];
  const ann: Script = async (turn) => {
    const replies = await Promise.all([bet(turn, "Yes"), turn.sleep(1500).then(() => bet(turn, "No"))]);
    placed = replies.map(({ ok }) => ok);
  };
  const world = liveWorld({ ann });
  world.exchange.latencyMs = 2000;
  await playRound(world);
  expect(placed).toEqual([true, false]);
  expect(world.exchange.ledger).toHaveLength(1);
});

test("an order in doubt voids the round, and its fill is found when the exchange is back", async () => {
  const world = liveWorld();
  world.exchange.orderFaults.push("lose-reply-and-go-down");
  expect(await playRound(world)).toMatchObject({ void: { cause: "venue" }, entries: [{ bet: null }] });
  await settleFor(world, hour);
  expect(world.store.rounds.get(1)).toMatchObject({ state: "void", entries: [{ bet: { outcome: "Yes" } }] });
  expect(world.exchange.ledger).toHaveLength(1);
});

test("an order under way when the engine dies is found by the next one", async () => {
  const world = liveWorld();
  world.exchange.orderFaults.push("slow");
  await world.operations.startRound({ market: "a", kind: "regular", wait: false });
  await world.advance(20_000);
  await settleFor(world.open(), hour);
  expect(world.store.rounds.get(1)).toMatchObject({
    void: { cause: "engine" },
    entries: [{ bet: { costMicros: 100e6 } }],
  });
});

test("redeeming is retried across a restart, and the score does not wait for it", async () => {
  const world = liveWorld();
  await playRound(world);
  world.exchange.redeemFailures = Infinity;
  await settleFor(world, 4 * day);
  expect(world.store.rounds.get(1).entries[0]?.score?.profitMicros).toBe(60e6);
  expect(incidentTitles(world)).toContain("Winnings cannot be redeemed");

  world.exchange.redeemFailures = 0;
  await world.start().advance(7 * hour);
  expect([...world.exchange.redeemed]).toEqual(["0xa/ann"]);
  expect(world.store.incidents.open()).toEqual([]);
});

test("a clock that leaps ahead does not make a claim look too old to try", async () => {
  const world = liveWorld();
  await playRound(world);
  world.exchange.redeemFailures = Infinity;
  await settleFor(world, 50 * hour);
  world.exchange.redeemFailures = 0;
  world.time.wallErrorMs = 365 * day;
  await world.advance(hour);
  expect([...world.exchange.redeemed]).toEqual(["0xa/ann"]);
});
