import { expect, test } from "vitest";
import { unknownUsage } from "../../../src/contract/agent.js";
import type { Sweep } from "../../../src/contract/records.js";
import { breaches } from "../../../src/sandbox/bounds.js";
import { forecastAll, type Script } from "../../simulation/world/agents.js";
import {
  deadLogin,
  incidentTitles,
  keepListing,
  playSweep,
  quietWorld,
  settleFor,
} from "../../simulation/world/scenes.js";
import { day, entrant, hour, minute, World } from "../../simulation/world/world.js";

const statuses = (sweep: Sweep) => sweep.runs.map(({ agent, status }) => `${agent} ${status}`);
const slow: Script = (turn) => turn.sleep(10 * minute).then(() => forecastAll(turn));
const sweepsOnly = { rules: { rounds_per_day: 0 } };

test("the sweep starts at 06:00, takes each market once, and chains its seals", async () => {
  const world = keepListing(new World(sweepsOnly)).start();
  await world.advance(2 * day);
  const [first, second] = world.store.sweeps.all();
  expect([first, second].map((sweep) => new Date(sweep?.startedAtMs ?? 0).toISOString())).toEqual([
    "2026-10-12T06:00:00.000Z",
    "2026-10-13T06:00:00.000Z",
  ]);
  expect(second?.markets.map(({ market }) => market.id).sort()).toEqual(["m10", "m11", "m6", "m7", "m8", "m9"]);
  expect(second?.seal).toMatchObject({ forecasts: 12, previousSha256: first?.seal?.sha256 });
});

test("a late start catches up the same day, and missed days are one incident", async () => {
  const world = keepListing(new World({ ...sweepsOnly, start: "2026-10-12T15:00:00Z" })).start();
  await world.advance(hour);
  world.kill();
  await world.advance(3 * day);
  await world.start().advance(hour);
  expect(world.store.sweeps.all().map(({ date }) => date)).toEqual(["2026-10-12", "2026-10-15"]);
  expect(incidentTitles(world)).toEqual(["No sweep on 2 days from 2026-10-13 to 2026-10-14"]);
});

test("a price with no book behind it is not swept, and a day with no market is one incident", async () => {
  const world = new World(sweepsOnly);
  world.list("placeholder", { prices: [0.5, 0.5] }, { hollow: true });
  await world.start().advance(23 * hour);
  expect(world.store.sweeps.all()).toEqual([]);
  expect(incidentTitles(world)).toEqual(["No market for the sweep of 2026-10-12"]);
  expect(world.agents.checked).toEqual([]);
});

test("sleeping through it is the agent's failure, and a dead login is not", async () => {
  const world = quietWorld({ keys: ["ann", "bob", "cy"] }, { bob: (turn) => turn.sleep(hour).then(() => undefined) });
  world.agents.faults.set("cy", deadLogin);
  const sweep = await playSweep(world);
  expect(statuses(sweep)).toEqual(["ann ok", "bob failed", "cy infra"]);
  expect(sweep.runs[1]?.timedOut).toBe(true);
  expect(sweep.seal).toMatchObject({ forecasts: 8, sealedAtMs: sweep.startedAtMs + 15 * minute + world.agents.turnMs });
  await expect(playSweep(world)).rejects.toThrow(/is done, and a day has only one/);
});

test("a sweep that nobody answers is sealed, and lowers everyone's coverage", async () => {
  const world = quietWorld({ keys: ["ann"] }, { ann: async () => ({ answer: "I would rather not." }) });
  expect((await playSweep(world)).seal?.forecasts).toBe(0);
  await settleFor(world, 3 * day);
  expect((await world.operations.standings()).forecasts).toMatchObject([{ n: 0, offered: 8, coverage: 0 }]);
});

test("it waits while no contestant is healthy", async () => {
  const world = keepListing(new World(sweepsOnly));
  for (const key of ["ann", "bob"]) world.agents.faults.set(key, deadLogin);
  await world.start().advance(9 * hour);
  expect(world.store.sweeps.all()).toEqual([]);
  world.agents.faults.delete("bob");
  await world.advance(hour);
  expect(statuses(world.store.sweeps.get("2026-10-12"))).toEqual(["ann infra", "bob ok"]);
});

test("a market that resolves during the sweep is unscored, even if the venue gives no time", async () => {
  const world = quietWorld({}, { ann: slow });
  world.list("early", {}, { resolvesAtMs: world.time.trueMs + 5 * minute, undated: true });
  await playSweep(world);
  await settleFor(world, 3 * day);
  expect((await world.operations.standings()).forecasts.map(({ n }) => n)).toEqual([8, 8]);
  expect(world.store.sweeps.get("2026-10-12").markets).toHaveLength(9);
});

test("a sweep that is sealed while the exchange is down has an incident for its end prices", async () => {
  const world = quietWorld({ ...sweepsOnly, start: "2026-10-12T06:00:00Z" }, { bob: slow }).start();
  await world.advance(5 * minute);
  world.exchange.isDown = true;
  await world.advance(hour);
  expect(world.store.incidents.all().filter(({ code }) => code === "sweep_without_end_prices")).toMatchObject([
    { cause: "venue", params: { date: "2026-10-12", late: false } },
  ]);
});

async function interrupted(scripts: Record<string, Script>, downMs: number) {
  const world = quietWorld({ ...sweepsOnly, start: "2026-10-12T06:00:00Z" }, scripts).start();
  await world.advance(5 * minute);
  world.kill();
  await world.advance(downMs);
  await world.start().advance(hour);
  return { world, sweep: world.store.sweeps.get("2026-10-12"), started: world.agents.started.map(({ key }) => key) };
}

test.each([
  [minute, true],
  [58 * minute, false],
])("a restart after %i ms gives no second try, and seals the answers given", async (downMs, hasEndPrices) => {
  const { world, sweep, started } = await interrupted({ bob: slow }, downMs);
  expect(started).toEqual(["ann", "bob"]);
  expect(statuses(sweep)).toEqual(["ann ok", "bob infra"]);
  const late = hasEndPrices
    ? []
    : ["The sweep of 2026-10-12 was sealed late", "The sweep of 2026-10-12 has no end prices"];
  expect(incidentTitles(world)).toEqual(["Forecasts of 2026-10-12 were lost to infrastructure", ...late]);
  expect(sweep.markets.map(({ pricesAtEndMicros }) => pricesAtEndMicros !== null)).toEqual(Array(8).fill(hasEndPrices));
});

test.each([
  [minute, "06:06"],
  [3 * hour, "09:05"],
])("with no answer given, a restart after %i ms starts it afresh, with an incident", async (downMs, time) => {
  const { world, sweep } = await interrupted({ ann: slow, bob: slow }, downMs);
  expect(statuses(sweep)).toEqual(["ann ok", "bob ok"]);
  expect(new Date(sweep.startedAtMs).toISOString()).toBe(`2026-10-12T${time}:00.000Z`);
  expect(incidentTitles(world)).toEqual(["The sweep of 2026-10-12 was interrupted"]);
});

const thirtyDollars = { ...unknownUsage, costUsd: 30 };
const costly: Script = async (turn) => ({ ...(await slow(turn)), usage: thirtyDollars });

function worldWithCap(dailyUsd: number | null) {
  const world = keepListing(new World({ ...sweepsOnly, keys: ["ann"], start: "2026-10-12T06:00:00Z" }));
  world.agents.scripts.set("ann", costly);
  world.config = { ...world.config, budget: { dailyUsd, monthlyUsd: null } };
  return world;
}

test.each([
  [40, 1, []],
  [1000, 2, ["ann infra"]],
])("five crashes in a $30 sweep, under a cap of $%i, start it %i times", async (dailyUsd, starts, sealed) => {
  const world = worldWithCap(dailyUsd).start();
  await world.advance(day);
  for (let crashes = 0; crashes < 5; crashes += 1) {
    await world.advance(5 * minute);
    world.kill();
    world.start();
  }
  await world.advance(hour);
  expect(world.agents.started.slice(1)).toHaveLength(starts);
  expect(world.store.sweeps.all().slice(1).flatMap(statuses)).toEqual(sealed);
});

test.each([
  [40, 1],
  [60, 2],
])("under a cap of $%i, a home's first sweep that was stopped at $30 is started %i times", async (dailyUsd, starts) => {
  const world = worldWithCap(dailyUsd).start();
  world.agents.stoppedUsage = thirtyDollars;
  await world.advance(5 * minute);
  await world.during(world.engine.close());
  await world.start().advance(hour);
  expect(world.agents.started).toHaveLength(starts);
});

test("a crash between the last answer and the seal is sealed by the next start", async () => {
  const ann: Script = async (turn) => {
    world.exchange.latencyMs = minute;
    return forecastAll(turn);
  };
  const world = quietWorld({ keys: ["ann"] }, { ann });
  await world.operations.startSweep({ wait: false });
  await world.advance(1000);
  expect(world.store.sweeps.get("2026-10-12")).toMatchObject({ seal: null, runs: [{ status: "ok" }] });
  await settleFor(world.open(), 10 * minute);
  expect(world.store.sweeps.get("2026-10-12").seal?.forecasts).toBe(8);
  expect(world.agents.started).toHaveLength(1);
});

test("a change of model is logged, and old and new both forecast the next sweep", async () => {
  const world = keepListing(new World(sweepsOnly)).start();
  await world.advance(day);
  world.config = { ...world.config, contestants: [entrant("ann", "ann-2"), entrant("bob")] };
  await world.advance(day);
  expect(world.agents.started.slice(2).map(({ model }) => model)).toEqual(["ann-2", "bob-1", "ann-1"]);
  const sealed = JSON.parse(world.store.seals.text("2026-10-13") ?? "");
  expect([...new Set(sealed.forecasts.map(({ agent }: { agent: string }) => agent))]).toEqual([
    "ann",
    "bob",
    "duel1-new",
    "duel1-old",
  ]);
  expect((await world.operations.rules()).changelog.at(-1)?.change).toMatch(/ann-1.* → .*ann-2/);
});

test("a draft that a usage limit cut short is lost to infrastructure, not missed", async () => {
  const answer = '{"forecasts": [{"id": "a", "probabilities": {"Yes": 0.5}}]}';
  const world = quietWorld({}, { ann: async () => ({ exit: "crashed", answer, failure: deadLogin }) });
  expect(statuses(await playSweep(world))).toEqual(["ann infra", "bob ok"]);
});

test("if the venue is down at sealing, an undated result found next may be older than the seal, and is unscored", async () => {
  const ann: Script = async (turn) => {
    world.exchange.isDown = true;
    return slow(turn);
  };
  const world = quietWorld({ keys: ["ann"] }, { ann });
  world.list("early", {}, { resolvesAtMs: world.time.trueMs + minute, undated: true });
  world.list("later", {}, { undated: true });
  await playSweep(world);
  await world.advance(hour);
  world.exchange.isDown = false;
  await settleFor(world, 3 * day);
  const unscored = world.store.sweeps.get("2026-10-12").markets.filter((swept) => swept.resolvedBeforeSeal);
  expect(unscored.map(({ market }) => market.id)).toEqual(["early"]);
});

test.each([
  ["a remark", { kind: "text", text: "That is all." }, "ok"],
  ["the end of an answer", { kind: "text", text: "]}" }, "infra"],
  ["that its transcript is full", { kind: "note", text: breaches.transcript.note }, "infra"],
])("after a freeze across the deadline, a whole answer from an agent that then showed %s", async (_, event, status) => {
  const ann: Script = async (turn) => {
    const ending = forecastAll(turn);
    turn.say(ending.answer);
    await turn.sleep(899_000);
    world.time.freeze(1500);
    turn.emit(event);
    return ending;
  };
  const world = quietWorld({ keys: ["ann"] }, { ann });
  expect((await playSweep(world)).runs[0].status).toBe(status);
});

const sealedMarkets = (world: World) => JSON.parse(world.store.seals.text("2026-10-12") ?? "").markets;

test("the seal has the crowd from the start and the end, each time as its book supports", async () => {
  const ann: Script = async (turn) => {
    await turn.sleep(10 * minute);
    const listingOf = (id: string) => world.exchange.listings.get(`0x${id}`);
    listingOf("moved").market = { ...listingOf("moved").market, prices: [0.75, 0.25] };
    listingOf("jumped").quote = [0.9, 0.92];
    listingOf("emptied").hollow = true;
    return forecastAll(turn);
  };
  const world = new World(sweepsOnly);
  world.agents.scripts.set("ann", ann);
  for (const id of ["emptied", "jumped", "moved"]) world.list(id, { prices: [0.6, 0.4] });
  world.list("stale", { prices: [0.6, 0.4] }, { quote: [0.68, 0.7] });
  world.list("staler", { prices: [0.6, 0.4] }, { quote: [0.71, 0.73] });
  await world.start().advance(7 * hour);
  expect(sealedMarkets(world).map((each) => [each.id, each.prices_at_sweep, each.prices_at_end])).toEqual([
    ["emptied", [0.6, 0.4], null],
    ["jumped", [0.6, 0.4], [0.91, 0.09]],
    ["moved", [0.6, 0.4], [0.75, 0.25]],
    ["stale", [0.69, 0.31], [0.69, 0.31]],
  ]);
  expect(world.store.runs.transcript(1).prompt).toContain("0.69");
});

test("a venue that hangs at the end leaves those prices null, and holds the seal for half a minute", async () => {
  const ann: Script = async (turn) => {
    world.exchange.latencyMs = hour;
    return forecastAll(turn);
  };
  const world = quietWorld({ keys: ["ann"] }, { ann });
  const { seal, startedAtMs } = await playSweep(world);
  expect(seal.sealedAtMs - startedAtMs).toBe(30_000);
  expect(sealedMarkets(world).map((each) => each.prices_at_end)).toEqual(Array(8).fill(null));
});
