import { describe, expect, test } from "vitest";
import { unknownUsage } from "../../../../src/contract/agent.js";
import { playRound, playSweep, quietWorld } from "../../../simulation/world/scenes.js";
import { day } from "../../../simulation/world/world.js";
import { capped, costing, using } from "./spenders.js";

const reason = "It misreported.";
const budgetHoldsOf = async (world, play = "sweep") =>
  (await world.operations.status()).holds[play].filter(({ name }) => name === "budget");

describe("a first run that reports $1,000", () => {
  const misreporting = (script = costing(1000)) =>
    capped(quietWorld({ keys: ["ann", "bob"] }, { ann: costing(1), bob: script }), 60);

  test("is named by the hold until its sweep is void, and stays in what was spent", async () => {
    const world = misreporting();
    const { date } = await playSweep(world);
    await world.advance(30 * day);
    const why = expect.stringContaining("run 2 (Bob in the sweep of 2026-10-12, $1000.00)");
    expect(await budgetHoldsOf(world)).toEqual([{ name: "budget", why, untilMs: null }]);
    await expect(playSweep(world)).rejects.toThrow("`pitboss void 2026-10-12` takes that play out of estimates");

    await world.during(world.operations.voidSweep({ date, market: "a", reason }));
    expect(await budgetHoldsOf(world)).toHaveLength(1);
    await world.during(world.operations.voidSweep({ date, reason }));
    expect([await budgetHoldsOf(world), await budgetHoldsOf(world, "round")]).toEqual([[], []]);
    expect((await world.operations.cost({})).totalUsd).toBe(1001);
    await world.during(world.operations.unvoidSweep({ date, reason }));
    expect(await budgetHoldsOf(world)).toHaveLength(1);
  });

  test("leaves the estimates with its excuse, which keeps its rival's run in them", async () => {
    const world = misreporting(async () => ({ usage: { ...unknownUsage, costUsd: 1000 } }));
    const { date } = await playSweep(world);
    await world.during(world.operations.voidSweep({ date, agent: "bob", reason }));
    expect((await world.operations.status()).plan).toMatchObject({ sweepUsd: 1, unknownFor: ["Bob"] });
  });

  test("in a round holds the sweep too, until that round is void", async () => {
    const world = misreporting();
    await playRound(world);
    await world.advance(day);
    await expect(playSweep(world)).rejects.toThrow(/run 2 \(Bob in round 1, \$1000\.00\).*`pitboss void 1`/);
    await world.during(world.operations.voidRound({ roundId: 1, reason }));
    expect([await budgetHoldsOf(world), await budgetHoldsOf(world, "round")]).toEqual([[], []]);
    await world.during(world.operations.unvoidRound({ roundId: 1, reason }));
    expect(await budgetHoldsOf(world, "round")).toHaveLength(1);
  });

  test("in a self-check gives way to the next that doctor makes", async () => {
    const world = misreporting(costing(1));
    const check = (costUsd) =>
      world.operations.recordSpending({
        uses: [{ agent: "bob", kind: "self-check", usage: { ...unknownUsage, costUsd } }],
      });
    await check(1000);
    await world.advance(day);
    await expect(playSweep(world)).rejects.toThrow(/a self-check of Bob \(\$1000\.00\).*`pitboss doctor`/);
    await check(0.1);
    expect(await budgetHoldsOf(world)).toEqual([]);
  });
});

test("a lower bound counts at no less than a usual run, and lowers no estimate", async () => {
  const world = capped(quietWorld({ keys: ["ann"] }), 100);
  const play = async (market, usage) => {
    world.agents.scripts.set("ann", using({ ...unknownUsage, ...usage }));
    await playRound(world, market);
    const { plan, budget } = await world.operations.status();
    return [plan.roundUsd, plan.isLowerBound, budget[0].spentUsd, budget[0].unreportedUsd];
  };
  expect(await play("a", { costUsd: 0.25, isLowerBound: true })).toEqual([0.25, true, 0.25, 0]);
  expect(await play("b", { costUsd: 0.75, isLowerBound: true })).toEqual([0.5, true, 1, 0]);
  expect(await play("c", { costUsd: 4 })).toEqual([4, false, 12, 3.75 + 3.25]);
});

test("every figure of a spender is what it reported, with the estimate of the rest named apart", async () => {
  const world = capped(quietWorld({ keys: ["ann"] }, { ann: costing(0.31) }), 100);
  await playRound(world, "a");
  world.agents.scripts.set("ann", using({ ...unknownUsage, costUsd: 0.24, isLowerBound: true }));
  await playRound(world, "b");
  const { warnings } = await capped(world, 0.7).operations.status();
  expect(warnings[0].detail).toBe(
    "$0.55, and about $0.07 not reported, of $0.70 today. Ann has spent the most, $0.55, and about $0.07 not reported.",
  );
  expect(await world.operations.cost({})).toMatchObject({ totalUsd: 0.55, isLowerBound: true });
});

const price = { input: 10, cachedInput: 1, output: 50 };
const pricing = (world, own) => {
  world.config = { ...world.config, contestants: world.config.contestants.map((each) => ({ ...each, ...own })) };
  return capped(world, 100);
};

test.each([
  [{ cli: "codex", price }, null, /It reported no tokens\.[^`]*$/],
  [{ cli: "claude", price: null }, null, /It reported no tokens\.[^`]*$/],
  [{ cli: "command", price }, null, /It reported no tokens\. Have it print BENCH_USAGE/],
  [{ cli: "command", price: null }, 1000, /capped\. Set `price`/],
  [{ cli: "codex", price }, 1e9, /over \$1000\.00, which is not believed/],
])("the budget says why it cannot see the cost of %o with %s tokens", async (own, tokens, why) => {
  const world = pricing(quietWorld({ keys: ["ann"] }, { ann: costing(null, tokens) }), own);
  await playRound(world);
  const { warnings, plan } = await world.operations.status();
  expect([warnings.map(({ detail }) => detail), plan.roundUsd]).toEqual([[expect.stringMatching(why)], null]);
});

test("a price that is added later gives cached tokens their own rate", async () => {
  const usage = { inputTokens: 1_000_000, cachedInputTokens: 900_000, outputTokens: 20_000, costUsd: null };
  const world = quietWorld({ keys: ["ann"] }, { ann: using(usage) });
  await playRound(world);
  expect((await pricing(world, { price }).operations.cost({})).totalUsd).toBe(1 + 0.9 + 1);
});

test("no self-check is paid for if it alone would use up the cap", async () => {
  const world = capped(quietWorld({ keys: ["ann"] }), 0.4);
  const uses = [{ agent: "ann", kind: "self-check" as const, usage: { ...unknownUsage, costUsd: 0.2 } }];
  await world.operations.recordSpending({ uses });
  await expect(playSweep(world)).rejects.toThrow("The budget does not allow this sweep");
  expect((await world.operations.cost({})).rows).toMatchObject([{ runs: 1 }]);
});
