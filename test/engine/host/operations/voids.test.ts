import { expect, test } from "vitest";
import type { Script } from "../../../simulation/world/agents.js";
import { playRound, playSweep, quietWorld, settleFor } from "../../../simulation/world/scenes.js";
import { day, hour } from "../../../simulation/world/world.js";
import { siteAt } from "../../publish/export/site.js";
import { check, findingsOf } from "../../verify/check.js";

const date = "2026-10-12";
const reason = "The network was down.";

/** Eight markets at 0.625, all won by Yes. Ann says 0.7 on each, and Bob 0.9 on the first four alone. */
async function sweptWorld() {
  const bob: Script = async () => ({
    answer: JSON.stringify({ forecasts: [..."abcd"].map((id) => ({ id, probabilities: { Yes: 0.9 } })) }),
  });
  const world = quietWorld({ pollMs: hour }, { bob });
  await playSweep(world);
  return world;
}

test("a sweep's void keeps the seal, takes it out of the scores, and can be reversed", async () => {
  const world = await sweptWorld();
  const { seal } = world.store.sweeps.get(date);
  expect(await world.operations.voidSweep({ date, reason })).toMatchObject({ void: { reason }, seal });
  expect(world.store.incidents.all()).toMatchObject([
    { cause: "operator", title: "The sweep of 2026-10-12 is void", what: reason },
  ]);
  await settleFor(world, 3 * day);
  expect(await world.operations.standings()).toMatchObject({ sweeps: 0, marketsResolved: 0 });

  await world.operations.unvoidSweep({ date, reason: "It was not." });
  expect(await world.operations.standings()).toMatchObject({ sweeps: 1, marketsResolved: 8 });
  expect(world.store.incidents.all().at(-1).what).toContain("Ann: rank none → 1, rank score – → -0.0506");
  expect(
    world.store.history
      .allAudit()
      .filter(({ subject }) => subject === "sweep of 2026-10-12")
      .map(({ action }) => action),
  ).toEqual(["sweep", "void", "unvoid"]);
});

test("an excuse previews the results that came since the last poll, and its incident says the same", async () => {
  const world = await sweptWorld();
  await world.advance(3 * day);
  const preview = await world.operations.previewSweepVoid({ date, agent: "bob" });
  // Bob gains 0.140625 - 0.01 on each of four markets: over eight offered before, and over four after.
  expect(preview).toMatchObject({ resultKnown: true, subject: "the run of Bob in the sweep of 2026-10-12" });
  expect(preview.changes[1]).toMatchObject({
    agent: "bob",
    name: "Bob",
    before: { rank: null, coverage: 0.5, answered: 0.5, rankScore: expect.closeTo(-0.0653125, 9) },
    after: { rank: null, coverage: 1, answered: 0.5, rankScore: expect.closeTo(-0.130625, 9) },
  });
  expect(preview.account).toMatch(
    /^The results of 8 of 8 markets were already known\. .*Ann: rank 1, .*Bob: rank none, rank score -0.0653 → -0.1306, answered 50%\./,
  );
  expect(world.store.sweeps.get(date).runs[1].excused).toBeNull();

  await world.operations.voidSweep({ date, agent: "bob", reason });
  expect(world.store.incidents.all().at(-1).what).toBe(`${reason} (${preview.account})`);
  expect((await world.operations.standings()).forecasts[1]).toMatchObject({
    agent: "bob",
    n: 4,
    answered: 0.5,
    lostToInfrastructure: 4,
  });
});

test("a round's preview and its incident agree on a result that came since the last poll", async () => {
  const world = quietWorld();
  await playRound(world);
  await world.advance(3 * day);
  const preview = await world.operations.previewVoid({ roundId: 1 });
  expect(preview).toMatchObject({
    resultKnown: true,
    changes: [
      { profitBefore: 60, profitAfter: 0 },
      { profitBefore: 60, profitAfter: 0 },
    ],
  });
  await world.operations.voidRound({ roundId: 1, reason });
  expect(world.store.incidents.all().at(-1).what).toBe(`${reason} (${preview.account})`);
  expect((await world.operations.previewVoid({ roundId: 1, reverse: true })).changes[0]).toMatchObject({
    profitBefore: 0,
    profitAfter: 60,
  });
});

test("a void says so if the exchange could not be asked", async () => {
  const world = await sweptWorld();
  world.exchange.isDown = true;
  await world.operations.voidSweep({ date, market: "c", reason });
  expect(world.store.incidents.all().at(-1)).toMatchObject({
    title: "Market c in the sweep of 2026-10-12 is void",
    what: `${reason} (The exchange could not be asked whether the result was already known.)`,
  });
});

test("a sweep that is void before its results is still settled, and the export has them for the strict reading", async () => {
  const world = await sweptWorld();
  await world.operations.voidSweep({ date, market: "0xa", reason });
  await world.operations.voidSweep({ date, reason });
  await settleFor(world, 3 * day);
  const site = siteAt();
  await world.operations.exportSite(site);
  expect(site.json(`data/results/${date}.json`).markets).toMatchObject(Array(8).fill({ scored: false, winner: "Yes" }));
  expect(await findingsOf(site)).toBe("");
});

test("voids of each kind are in the export, which verifies until one is hidden", async () => {
  const world = await sweptWorld();
  await settleFor(world, 3 * day);
  await world.operations.voidSweep({ date, market: "0xa", reason });
  await world.operations.voidSweep({ date, agent: "bob", reason });
  const site = siteAt();
  const path = `data/results/${date}.json`;
  await world.operations.exportSite(site);
  expect(site.json(path)).toMatchObject({ void: null, runs: [{ excused: null }, { excused: { reason } }] });
  expect(site.json(path).markets[0]).toMatchObject({ scored: false, brier: {}, void: { reason } });
  expect((await check(site.dir)).discrepancies).toEqual([]);
  site.edit(path, (json) => Object.assign(json.runs[1], { excused: null }));
  expect(await findingsOf(site)).toContain("coverage");

  await world.operations.voidSweep({ date, reason });
  await world.operations.exportSite(site);
  expect(site.json(path).markets.filter(({ scored }) => scored)).toEqual([]);
  expect((await check(site.dir)).discrepancies).toEqual([]);
});

test.each([
  ["voidSweep", { date: "2026-10-13" }, "There is no sweep of 2026-10-13"],
  ["voidSweep", { agent: "cy" }, "Choose one of: ann, bob."],
  ["voidSweep", { agent: "ann" }, "missed no market"],
  ["voidSweep", { market: "z" }, 'has no market "z"'],
  ["voidSweep", { market: "a" }, `already void: ${reason}`],
  ["voidSweep", { market: "b", agent: "bob" }, "not both"],
  ["voidSweep", { reason: " " }, "Give a reason"],
  ["unvoidSweep", {}, "The sweep of 2026-10-12 is not void."],
  ["unvoidSweep", { agent: "bob" }, "is not excused."],
])("%s of %j is refused", async (action, request, message) => {
  const world = await sweptWorld();
  await world.operations.voidSweep({ date, market: "a", reason });
  await expect(world.operations[action]({ date, reason, ...request })).rejects.toThrow(message);
});

test("a sweep that is running cannot be voided", async () => {
  const world = quietWorld();
  await world.operations.startSweep({ wait: false });
  await expect(world.operations.voidSweep({ date, reason })).rejects.toThrow("is not sealed yet");
});
