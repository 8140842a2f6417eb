import { expect, test } from "vitest";
import type { LiveUpdate } from "../../../../src/contract/live.js";
import { bet, type Script } from "../../../simulation/world/agents.js";
import { deadLogin, playRound, quietWorld, settleFor } from "../../../simulation/world/scenes.js";
import { day, hour, type World } from "../../../simulation/world/world.js";

const reason = "The power failed.";
// At 0.375 the stake buys 266.666666 shares, which cost 99.999999.
const contrary: Script = (turn) => bet(turn, "No").then(() => undefined);
const profits = async (world: World) => (await world.operations.standings()).betting.map(({ profit }) => profit);

function configure(world: World, rules: object, seasons = world.config.seasons) {
  world.config = { ...world.config, seasons, rules: { ...world.config.rules, ...rules } };
}

test("voiding a known result says so in public, and can be reversed", async () => {
  const world = quietWorld({}, { bob: contrary });
  await playRound(world);
  await settleFor(world, 3 * day);
  expect(await world.operations.previewVoid({ roundId: 1 })).toMatchObject({
    resultKnown: true,
    changes: [
      { profitBefore: 60, profitAfter: 0 },
      { profitBefore: -99.999999, profitAfter: 0 },
    ],
  });

  await world.operations.voidRound({ roundId: 1, reason });
  expect(await profits(world)).toEqual([0, 0]);
  expect(world.store.incidents.newest(1)[0]?.what).toBe(
    "The power failed. (The result was already known. Change in profit: Ann -60.00, Bob +100.00.)",
  );
  await expect(world.operations.voidRound({ roundId: 1, reason })).rejects.toThrow(/already void/);

  await world.operations.unvoidRound({ roundId: 1, reason: "Wrong round." });
  expect(await profits(world)).toEqual([60, -99.999999]);
  expect(await world.operations.audit({ limit: 2 })).toMatchObject([
    { actor: "operator", action: "unvoid", subject: "round 1", reason: "Wrong round." },
    { actor: "operator", action: "void", reason },
  ]);
});

test("voiding a running round stops its agents, and is final", async () => {
  const world = quietWorld();
  await world.operations.startRound({ market: "a", kind: "regular", wait: false });
  await world.advance(1000);
  await world.operations.voidRound({ roundId: 1, reason });
  await world.advance(0);
  expect(world.store.rounds.get(1)).toMatchObject({
    endedAtMs: world.time.trueMs,
    entries: [{ bet: null }, { bet: null }],
  });
  await expect(world.operations.unvoidRound({ roundId: 1, reason })).rejects.toThrow(/voided while it ran/);
  await expect(playRound(world, "a")).rejects.toThrow(/has had its round/);
});

test("only the operator's own void can be reversed, and each action needs a reason and a round", async () => {
  const world = quietWorld({}, { ann: async () => ({ failure: deadLogin }) });
  await playRound(world);
  await expect(world.operations.unvoidRound({ roundId: 1, reason })).rejects.toThrow(/Only your own void/);
  await expect(world.operations.voidRound({ roundId: 1, reason: " \n" })).rejects.toThrow(/Give a reason/);
  await expect(world.operations.voidRound({ roundId: 9, reason })).rejects.toThrow(/no round 9/);
});

test("rounds asked for together cannot race past the caps", async () => {
  const world = quietWorld();
  const ask = async (markets: string) => {
    const asked = [...markets].map((market) => world.operations.startRound({ market, kind: "regular", wait: false }));
    return (await Promise.allSettled(asked)).map((result) =>
      result.status === "rejected" ? result.reason.message : "ok",
    );
  };
  expect(await ask("abcd")).toEqual(["ok", "ok", "ok", expect.stringMatching(/At most 3/)]);
  await world.advance(hour);
  expect(await ask("def")).toEqual(["ok", "ok", expect.stringMatching(/cap of 5/)]);
  expect((await playRound(world, "g", "summoned")).kind).toBe("summoned");
  await expect(playRound(world, "h", "summoned")).rejects.toThrow(/cap of 1/);
  await expect(playRound(world, "h", "high-stakes")).rejects.toThrow(/on a Friday/);
});

test("a vetoed market gets neither a round nor a place in the sweep", async () => {
  const world = quietWorld();
  expect(await world.operations.veto({ market: "a", reason })).toMatchObject({ eligible: false, reasons: ["vetoed"] });
  await expect(playRound(world, "a")).rejects.toThrow(/vetoed/);
  expect((await world.operations.startSweep({ wait: false })).markets.map(({ market }) => market.id)).not.toContain(
    "a",
  );
});

test("a round is refused, with the remedy, while the self-check fails", async () => {
  const world = quietWorld();
  world.agents.faults.set("bob", deadLogin);
  await expect(playRound(world)).rejects.toThrow("bob: Not signed in. Put it right.");
  expect(world.store.rounds.all()).toEqual([]);
});

test("from the first round the store's rules hold, until an amendment; from Season 2 they are frozen", async () => {
  const world = quietWorld({ seasons: ["2026-10-09", "2026-10-13"] });
  configure(world, { stake: 50 });
  expect((await playRound(world, "a")).stakeMicros).toBe(50e6);

  configure(world, { stake: 200 });
  world.prompts = { ...world.prompts, round: "A new release's words." };
  expect((await playRound(world.open(), "b")).stakeMicros).toBe(50e6);
  expect(world.agents.started.at(-1)?.prompt).toContain("You are competing");
  expect((await world.operations.status()).pendingAmendments).toEqual([
    "stake: 50 → 200",
    "the round prompt is reworded",
  ]);

  await world.operations.amend({ reason });
  expect((await playRound(world, "c")).stakeMicros).toBe(200e6);
  expect((await world.operations.rules()).changelog.slice(7)).toEqual([
    {
      date: "2026-10-12",
      change: "stake: 50 → 200; the round prompt is reworded.",
      reason,
      source: "home",
      code: "rules_amended",
      params: { rules: [{ rule: "stake", from: 50, to: 200 }], reworded_prompts: ["round"], reason },
    },
  ]);

  await world.advance(day);
  configure(world, { stake: 300 });
  await expect(world.operations.amend({ reason })).rejects.toThrow(/frozen since Season 2/);
  expect(await playRound(world, "d")).toMatchObject({ stakeMicros: 200e6, season: "2026-10-13" });
});

test("a season to come can be moved, and one that has begun cannot", async () => {
  const world = quietWorld({ seasons: ["2026-10-09", "2026-11-01"] });
  await playRound(world);
  configure(world, {}, ["2026-10-09", "2026-12-01"]);
  expect(await world.operations.rules()).toMatchObject({
    seasons: ["2026-10-09", "2026-12-01"],
    pendingAmendments: [],
  });

  // Taken for a second season, this would freeze the rules.
  await world.advance(day);
  configure(world, {}, ["2026-10-13"]);
  expect(await world.operations.rules()).toMatchObject({
    seasons: ["2026-10-09", "2026-12-01"],
    pendingAmendments: [expect.stringContaining("a date that has passed never changes")],
  });
});

test("a home that has played cannot move to another kind of venue", async () => {
  const world = quietWorld();
  await playRound(world);
  world.config = { ...world.config, venue: { kind: "replay", file: "markets.jsonl", orders: "paper" } };
  expect(() => world.open()).toThrow(/has played on agentpit/);
});

test("a duel needs a contestant and another model", async () => {
  const { operations } = quietWorld();
  await expect(operations.queueDuel({ agent: "zed", against: "x" })).rejects.toThrow(/Choose one of: ann, bob/);
  await expect(operations.queueDuel({ agent: "ann", against: "ann-1" })).rejects.toThrow(/already runs/);
  await expect(operations.queueDuel({ agent: "ann", against: "--yolo" })).rejects.toThrow(/not a model id/);
  expect(await operations.queueDuel({ agent: "ann", against: "ann-0" })).toMatchObject({
    oldModel: "ann-0",
    newModel: "ann-1",
  });
});

test("a watcher that joins mid-round gets the output so far, and the transcript outlives a crash", async () => {
  const ann: Script = async (turn) => {
    turn.say("Reading the news.");
    await turn.sleep(hour);
  };
  const world = quietWorld({}, { ann });
  await world.operations.startRound({ market: "a", kind: "regular", wait: false });
  await world.advance(5000);
  const updates: LiveUpdate[] = [];
  world.operations.watch((update) => updates.push(update));
  const events = [{ kind: "text", text: "Reading the news.", offsetMs: 0 }];
  expect(updates).toMatchObject([
    { type: "plays", plays: [{ elapsedMs: 5000, allowanceMs: 300_000 }] },
    { type: "output", runId: 1, events },
  ]);
  expect((await world.open().operations.transcript({ runId: 1 })).events).toEqual(events);
});

test.each([
  [false, "The result was already known. Change in profit: Ann -60.00, Bob -60.00."],
  [true, "The exchange could not be asked whether the result was already known."],
])("a void while the engine was stopped asks the exchange first (down: %s)", async (isDown, aftermath) => {
  const world = quietWorld();
  await playRound(world);
  await world.advance(3 * day);
  world.exchange.isDown = isDown;
  await world.operations.voidRound({ roundId: 1, reason });
  expect(world.store.incidents.newest(1)[0]?.what).toBe(`${reason} (${aftermath})`);
});

test("a second market of an event that was played today goes last, and says why", async () => {
  const world = quietWorld();
  for (const id of ["over1", "over2"]) world.list(id, { event: "ladder", volume24h: 99 });
  await playRound(world, "over1");
  expect((await world.operations.markets()).at(-1)).toMatchObject({
    id: "over2",
    eligible: true,
    eventPlayedToday: true,
  });
});
