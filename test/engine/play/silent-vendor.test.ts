import { describe, expect, test } from "vitest";
import type { Failure } from "../../../src/contract/failure.js";
import { diligent, forecastAll, type Script } from "../../simulation/world/agents.js";
import { deadLogin, playRound, playSweep, quietWorld, settleFor } from "../../simulation/world/scenes.js";
import { day, hour, minute, type World } from "../../simulation/world/world.js";

const outage: Failure = { cause: "vendor-outage", detail: "The trial turn took over 120 seconds.", resetsAtMs: null };
const [data, toolCall, toolEnd] = [
  { isFromModel: true, isToolRunning: false },
  { isFromModel: true, isToolRunning: true },
  { isFromModel: false, isToolRunning: false },
];

/** Makes each progress at its second, and then waits for the deadline. */
const acting =
  (...steps): Script =>
  async (turn) => {
    let nowSeconds = 0;
    for (const [seconds, progress] of steps) {
      await turn.sleep((seconds - nowSeconds) * 1000);
      nowSeconds = seconds;
      turn.progress(progress);
      if (progress.isToolRunning) turn.emit({ kind: "tool", text: "search owls" });
    }
    turn.sample();
    await turn.sleep(day);
  };
const silent = acting([1, data]);

/** Ann falls silent, and from then on her vendor has the fault, if one is given. */
function silentWorld(fault?: Failure) {
  const world = quietWorld();
  world.agents.scripts.set("ann", (turn) => {
    if (fault) world.agents.faults.set("ann", fault);
    return silent(turn);
  });
  return world;
}

/** Starts a play, and lets time pass until a second into Ann's turn. */
async function untilTurn(world: World, play: "round" | "sweep") {
  const { operations } = world;
  await world.during<unknown>(
    play === "round"
      ? operations.startRound({ market: "a", kind: "regular", wait: false })
      : operations.startSweep({ wait: false }),
  );
  while (world.agents.turns.length === 0) await world.advance(1000);
}

const queued = async (world: World) => (await world.operations.reviews()).map(({ runId }) => runId);
const startsOf = (world: World, agent: string) => world.agents.started.filter(({ key }) => key === agent).length;

test.each([
  ["nothing at all", [], 1],
  ["its last data at 270 s of 300", [[270, data]], 1],
  ["its last data at 271 s", [[271, data]], 0],
  ["a tool that never ends", [[5, toolCall]], 0],
  [
    "a tool that ends at 270 s",
    [
      [5, toolCall],
      [270, toolEnd],
    ],
    1,
  ],
  [
    "a tool that ends at 271 s",
    [
      [5, toolCall],
      [271, toolEnd],
    ],
    0,
  ],
])("whether a timeout gets a turn, after %s", async (_, steps, turns) => {
  const world = quietWorld({}, { ann: acting(...steps) });
  const round = await playRound(world);
  expect(round).toMatchObject({ void: null, entries: [{ exitReason: "timeout" }, { exitReason: "bet" }] });
  expect([world.agents.turns.length, (await queued(world)).length]).toEqual([turns, turns]);
});

test("a run that has bet, has given a whole answer or has crashed gets no turn", async () => {
  const ann: Script = async (turn) => {
    if (turn.isSweep) return { ...forecastAll(turn), exit: "stopped" };
    await diligent(turn);
    await turn.sleep(day);
  };
  const world = quietWorld({}, { ann, bob: async () => ({ exit: "crashed", exitCode: 1 }) });
  await playRound(world);
  await playSweep(world);
  expect(world.agents.turns).toEqual([]);
});

test("the turn begins at the deadline, the round's end waits for it, and its cost is the contestant's", async () => {
  const world = silentWorld();
  world.agents.turnUsage = { inputTokens: 700, outputTokens: 9, costUsd: 0.25 };
  const { startedAtMs, endedAtMs } = await playRound(world);
  expect([world.agents.turns, endedAtMs]).toEqual([
    [{ key: "ann", atMs: startedAtMs + 300_000 }],
    startedAtMs + 305_000,
  ]);
  expect(world.store.otherUsage.all().at(-1)).toMatchObject({
    agent: "ann",
    kind: "self-check",
    usage: { costUsd: 0.25 },
  });
});

describe.each([outage, deadLogin])("a turn that fails with $cause", (fault) => {
  test("voids the round for that cause", async () => {
    const world = silentWorld(fault);
    const round = await playRound(world);
    expect(round.void?.cause).toBe(fault.cause);
    expect(round.entries[0]).toMatchObject({ exitReason: "infra", failure: { cause: fault.cause } });
    expect(round.entries[0]?.failure?.detail).toMatch(/sent nothing after 0:01/);
    expect(await queued(world)).toEqual([]);
  });

  test("loses the sweep's run to infrastructure", async () => {
    const world = silentWorld(fault);
    const { runs } = await playSweep(world);
    expect(runs).toMatchObject([{ status: "infra", failure: { cause: fault.cause } }, { status: "ok" }]);
    expect(await queued(world)).toEqual([]);
  });
});

describe("during the turn", () => {
  test("a void ends it at once, and the run is not to blame", async () => {
    const world = silentWorld();
    world.agents.turnMs = 2 * minute;
    await untilTurn(world, "round");
    await world.during(world.operations.voidRound({ roundId: 1, reason: "Spoiled." }));
    await world.advance(0);
    const round = world.store.rounds.get(1);
    expect(round).toMatchObject({ void: { cause: "operator" }, entries: [{ exitReason: "infra", failure: null }, {}] });
    expect(round.endedAtMs).toBeLessThan(round.startedAtMs + 305_000);
  });

  test("a stop waits for it", async () => {
    const world = silentWorld();
    await untilTurn(world, "round");
    await world.during(world.operations.stop());
    expect([world.store.rounds.get(1).void, await queued(world)]).toEqual([null, [1]]);
  });

  const interruptions = {
    crash: async (world: World) => world.kill(),
    "second signal": (world: World) => world.during(world.engine.close()),
  };

  test.each(Object.keys(interruptions))("a %s voids the round, and keeps the run's figures", async (name) => {
    const world = silentWorld();
    await untilTurn(world, "round");
    await interruptions[name](world);
    const round = await world.open().operations.round({ roundId: 1 });
    expect(round.void?.cause).toBe("engine");
    expect(round.entries[0]).toMatchObject({ exitReason: "infra", resources: { activity: { lastDataMs: 1000 } } });
    expect(await queued(world)).toEqual([]);
  });

  test.each(Object.keys(interruptions))("a %s gives a sweep's run no second try", async (name) => {
    const world = silentWorld();
    await untilTurn(world, "sweep");
    await interruptions[name](world);
    const { runs, seal } = await playSweep(world.open());
    expect(runs).toMatchObject([{ status: "infra", failure: { cause: "engine" } }, { status: "ok" }]);
    expect([seal?.forecasts, startsOf(world, "ann"), await queued(world)]).toEqual([8, 1, []]);
  });
});

describe("the review queue", () => {
  test("has the evidence, outlasts a restart, and is alerted once", async () => {
    const world = quietWorld({}, { ann: acting([5, toolCall], [9, toolEnd]) });
    const { market } = await playRound(world);
    await settleFor(world, hour);
    await settleFor(world, hour);
    const activity = { lastDataMs: 5000, silentSinceMs: 9000, lastTool: { text: "search owls", atMs: 5000 } };
    expect(await world.operations.reviews()).toMatchObject([
      {
        ...{ runId: 1, agent: "ann", roundId: 1, date: null, closesAtMs: market.closesAtMs },
        ...{ turn: { tookMs: 5000 }, run: { resources: { activity } }, rivals: [{ agent: "bob" }] },
      },
    ]);
    const alerts = world.outside.alerts.filter(({ text }) => text.includes("pitboss review 1"));
    expect(alerts).toMatchObject([{ event: "warning", title: "Review Ann in round 1" }]);
  });

  test("lets a run stand with no public trace, and only once", async () => {
    const world = silentWorld();
    await playRound(world);
    const revision = world.store.revision();
    expect(await world.operations.letStand({ runId: 1 })).toMatchObject({ runId: 1 });
    expect([world.store.revision(), await queued(world.open())]).toEqual([revision, []]);
    await expect(world.operations.letStand({ runId: 1 })).rejects.toThrow("Run 1 does not await review");
    await expect(world.operations.letStand({ runId: 9 })).rejects.toThrow("There is no run 9.");
  });

  test("loses a run whose round is void, or that is excused", async () => {
    const world = silentWorld();
    await playRound(world);
    const { date } = await playSweep(world);
    expect(await world.operations.reviews()).toMatchObject([{ roundId: 1 }, { runId: 3, roundId: null, date }]);
    expect((await world.operations.status()).warnings.map(({ key }) => key)).toEqual(["review:1", "review:3"]);
    await world.during(world.operations.voidRound({ roundId: 1, reason: "It hung." }));
    expect(await queued(world)).toEqual([3]);
    await world.during(world.operations.voidSweep({ date, agent: "ann", reason: "It hung." }));
    expect(await queued(world)).toEqual([]);
  });

  test("keeps a sweep's run while any of its markets is open, and a run that nobody reviews stands", async () => {
    const world = silentWorld();
    const [soonMs, lateMs] = [world.time.trueMs + 3 * hour, world.time.trueMs + 2 * day];
    world.list("soon", { closesAtMs: soonMs });
    await playRound(world, "soon");
    await playSweep(world);
    const closes = async () => (await world.operations.reviews()).map(({ closesAtMs }) => closesAtMs);
    expect(await closes()).toEqual([soonMs, soonMs]);
    await settleFor(world, 3 * hour);
    expect(await closes()).toEqual([lateMs]);
    await world.advance(2 * day);
    expect(await closes()).toEqual([]);
    expect(world.store.rounds.get(1)).toMatchObject({ state: "resolved", entries: [{ exitReason: "timeout" }, {}] });
  });
});
