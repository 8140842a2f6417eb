import { describe, expect, test } from "vitest";
import { dateOf } from "../../../../src/contract/units.js";
import { seededRandom } from "../../../../src/sandbox/baseline/random.js";
import type { Script } from "../../../simulation/world/agents.js";
import { incidentTitles, keepListing, playRound, playSweep, quietWorld } from "../../../simulation/world/scenes.js";
import { day, hour, World } from "../../../simulation/world/world.js";
import { capped, costing } from "./spenders.js";

const twoAgents = (annUsd: number | null, bobUsd: number | null) =>
  quietWorld({ keys: ["ann", "bob"] }, { ann: costing(annUsd), bob: costing(bobUsd) });

describe("a month of play whose costs vary", () => {
  const [leastUsd, spreadUsd] = [
    { round: 1, sweep: 3 },
    { round: 2, sweep: 2 },
  ];

  async function playNovember(seed: string, dailyUsd: number | null, monthlyUsd: number | null) {
    const random = seededRandom(seed);
    const world = keepListing(
      new World({ start: "2026-11-01", keys: ["ann", "bob"], pollMs: hour, rules: { max_category_share: 1 } }),
    );
    const runs = [];
    const script: Script = async (turn) => {
      const kind = turn.isSweep ? "sweep" : "round";
      const run = {
        kind,
        startMs: world.time.trueMs,
        endMs: Infinity,
        costUsd: leastUsd[kind] + random() * spreadUsd[kind],
      };
      runs.push(run);
      const ending = await costing(run.costUsd)(turn);
      run.endMs = world.time.trueMs;
      return ending;
    };
    for (const key of ["ann", "bob"]) world.agents.scripts.set(key, script);
    await capped(world, dailyUsd, monthlyUsd)
      .start()
      .advance(30 * day - 1);
    world.kill();
    expect(world.surprises).toEqual([]);
    return { world, runs };
  }

  const totalOf = (runs) => runs.reduce((sum, { costUsd }) => sum + costUsd, 0);

  /** A run's overrun is at most what it cost beyond the least that it could have. */
  function expectWithinCap(runs, capUsd: number) {
    const crossing = runs
      .toSorted((a, b) => a.endMs - b.endMs)
      .find(({ endMs }) => totalOf(runs.filter((run) => run.endMs <= endMs)) > capUsd);
    if (!crossing) return;
    const thenRunning = runs.filter(({ endMs }) => endMs >= crossing.endMs);
    expect(thenRunning.filter(({ startMs }) => startMs >= crossing.endMs)).toEqual([]);
    expect(totalOf(runs) - capUsd).toBeLessThanOrEqual(
      thenRunning.reduce((sum, run) => sum + run.costUsd - leastUsd[run.kind], 0),
    );
  }

  test.each([
    ["1", 18, null],
    ["2", 25, null],
    ["3", null, 450],
    ["4", 20, 400],
  ])("keeps to its caps and to every sweep (seed %s, %s a day, %s a month)", async (seed, dailyUsd, monthlyUsd) => {
    const { world, runs } = await playNovember(seed, dailyUsd, monthlyUsd);
    const dates = [...new Set(runs.map(({ startMs }) => dateOf(startMs)))];
    for (const date of dates)
      expectWithinCap(
        runs.filter(({ startMs }) => dateOf(startMs) === date),
        dailyUsd ?? Infinity,
      );
    expectWithinCap(runs, monthlyUsd ?? Infinity);
    expect(world.store.sweeps.all()).toHaveLength(30);
    // With no cap the month would have 150 rounds, and cost about $840. The money is used, and not only saved.
    expect(world.store.rounds.all().length).toBeLessThan(140);
    expect(totalOf(runs)).toBeGreaterThan(0.8 * Math.min(30 * (dailyUsd ?? Infinity), monthlyUsd ?? Infinity));
  });

  test("a cap too low for every sweep gives up the rounds, and says why the sweeps end", async () => {
    const { world, runs } = await playNovember("5", null, 100);
    expectWithinCap(runs, 100);
    // The first round shows what a play costs.
    expect(world.store.rounds.all()).toHaveLength(1);
    expect(world.store.incidents.all().at(-1)).toMatchObject({ what: "The operator's budget did not allow one." });
    expect(world.outside.alerts).toContainEqual(
      expect.objectContaining({ severity: "critical", title: "The budget holds today's sweep" }),
    );
  });
});

test("the budget refuses the operator's round, keeps the sweep's share, and names the largest spender", async () => {
  const world = capped(twoAgents(1, 2), 10);
  await playRound(world, "a");
  await playRound(world, "b");
  await expect(playRound(world, "c")).rejects.toThrow(
    "The budget does not allow this round: ≥ $6.00 of $10.00 today is used, and it should cost $3.00. $3.00 is kept for the sweep. Bob has spent the most, ≥ $4.00. The estimate rests most on run 4 (Bob in round 2, $2.00). If that figure is wrong, `pitboss void 2` takes that play out of estimates, and out of the standings. Raise [budget].daily_usd to go on.",
  );
  await playSweep(world);
  const { holds, warnings } = await world.operations.status();
  expect(holds.round).toContainEqual({
    name: "budget",
    why: expect.stringContaining("$9.00 of $10.00"),
    untilMs: Date.parse("2026-10-13"),
  });
  expect(warnings).toMatchObject([
    { title: "90% of the day's budget is used", detail: expect.stringContaining("Bob") },
  ]);
  await world.advance(day);
  expect((await playRound(world, "c")).entries).toHaveLength(2);
});

test("a running play counts, and is never stopped", async () => {
  const world = capped(twoAgents(1, 2), 10);
  await playSweep(world);
  const start = (market: string) => world.operations.startRound({ market, kind: "regular", wait: false });
  await Promise.all([start("a"), start("b")]);
  await expect(start("c")).rejects.toThrow(/\$3\.00 of \$10\.00 today.*running should add \$6\.00/);
  expect((await world.operations.status()).warnings).toEqual([]);
  world.config = { ...world.config, budget: { dailyUsd: 1, monthlyUsd: null } };
  await world.operations.rules();
  await world.advance(hour);
  expect(world.store.rounds.all().map(({ entries }) => entries.map(({ exitReason }) => exitReason))).toEqual([
    ["bet", "bet"],
    ["bet", "bet"],
  ]);
});

test("the budget says whose cost it cannot see, and a price makes earlier runs count", async () => {
  const world = capped(quietWorld({ keys: ["ann", "bob"] }, { ann: costing(1), bob: costing(null, 2_000_000) }), 100);
  await playRound(world);
  expect(await world.operations.status()).toMatchObject({
    budget: [{ spentUsd: 1 }],
    warnings: [{ title: "The budget cannot see what Bob costs" }],
  });
  const price = { input: 1.5, cachedInput: 1.5, output: 10 };
  world.config = { ...world.config, contestants: world.config.contestants.map((each) => ({ ...each, price })) };
  expect(await world.open().operations.status()).toMatchObject({ budget: [{ spentUsd: 4 }], warnings: [] });
  expect((await playRound(world, "b")).entries.map(({ usage }) => usage.costUsd)).toEqual([1, 3]);
  expect(incidentTitles(world)).toEqual([]);
});

test("cost adds up by agent, kind and day, never calls an unknown cost zero, and projects the month", async () => {
  const world = twoAgents(1.5, null);
  expect(await world.operations.cost({})).toEqual({
    totalUsd: null,
    isLowerBound: false,
    runsWithUnknownCost: 0,
    runsWithoutTokens: 0,
    projectedMonthUsd: null,
    isProjectionLowerBound: true,
    rows: [],
  });
  await playRound(world);
  await world.advance(day);
  await world.operations.queueDuel({ agent: "ann", against: "ann-0" });
  await playSweep(world);
  const costsBy = async (query) =>
    (await world.operations.cost(query)).rows.map(({ key, runs, costUsd }) => [key, runs, costUsd]);
  expect(await costsBy({})).toEqual([
    ["ann", 5, 4.5],
    ["bob", 4, null],
  ]);
  expect(await costsBy({ by: "kind" })).toEqual([
    ["round", 2, 1.5],
    ["self-check", 4, null],
    ["sweep", 3, 3],
  ]);
  expect(await costsBy({ by: "day", since: "2026-10-13" })).toEqual([["2026-10-13", 5, 3]]);
  // $4.50 so far, five rounds left on 13 October, and then 18 days of six plays.
  expect((await world.operations.cost({})).projectedMonthUsd).toBe(4.5 + 5 * 1.5 + 18 * 6 * 1.5);
  expect((await capped(world, 6).operations.cost({})).projectedMonthUsd).toBe(4.5 + 3 + 18 * 6);
});

describe("the budget does not hold play for good", () => {
  const playing = (dailyUsd: number) => {
    const world = keepListing(new World({ keys: ["ann"], pollMs: hour, rules: { max_category_share: 1 } }));
    world.agents.scripts.set("ann", costing(4));
    return capped(world, dailyUsd);
  };

  test("after one freak sweep", async () => {
    const world = playing(10);
    await world.start().advance(2 * day);
    world.agents.scripts.set("ann", (turn) => costing(turn.isSweep ? 90 : 4)(turn));
    await world.advance(day - 1);
    world.agents.scripts.set("ann", costing(4));
    await world.advance(2 * day);
    expect(world.store.sweeps.all()).toHaveLength(5);
  });

  test("for a duel that does not fit, which waits for a higher cap", async () => {
    const world = playing(6);
    await playSweep(world);
    await world.operations.queueDuel({ agent: "ann", against: "ann-0" });
    await world.start().advance(3 * day - hour);
    expect([world.store.sweeps.all().length, world.store.duels.on(null).length]).toEqual([3, 1]);
    await capped(world, 8).start().advance(day);
    expect(world.store.duels.on("2026-10-15")).toHaveLength(1);
  });
});

test("runs that a void or a restart cut short count at their usual cost", async () => {
  const world = capped(twoAgents(1, 2), 100);
  const spentUsd = async () => (await world.operations.status()).budget[0].spentUsd;
  await playRound(world, "a");
  await world.operations.startRound({ market: "b", kind: "regular", wait: false });
  await world.advance(1000);
  await world.during(world.operations.voidRound({ roundId: 2, reason: "Spoiled." }));
  expect(await spentUsd()).toBe(6);
  await world.operations.startSweep({ wait: false });
  await world.advance(1000);
  await playSweep(world.open());
  expect(await spentUsd()).toBe(12);
});
