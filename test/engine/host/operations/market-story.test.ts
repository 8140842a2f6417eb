import { expect, test } from "vitest";
import { describeMarketStory } from "../../../../src/cli/describe/market-story.js";
import { bet, forecastAll } from "../../../simulation/world/agents.js";
import { playRound, playSweep, quietWorld, settleFor } from "../../../simulation/world/scenes.js";
import { day, hour, type World } from "../../../simulation/world/world.js";

const listingOf = (world: World, id: string) => world.exchange.listings.get(`0x${id}`) ?? expect.unreachable();
const summaries = async (world: World, market: string) =>
  (await world.operations.market({ market })).lines.map(({ summary }) => summary);

test("a market that was swept, played and corrected is told whole, with the venue down", async () => {
  const world = quietWorld(
    { pollMs: hour },
    { bob: async (turn) => (turn.isSweep ? forecastAll(turn, 0.2) : void (await bet(turn, "No"))) },
  );
  const listing = listingOf(world, "a");
  listing.market.description = "Yes if it rains at noon.";
  await playSweep(world);
  listing.priceAt = () => 0.5;
  const round = await playRound(world);
  await settleFor(world, 2 * day + 2 * hour);
  listing.end = 1;
  await world.during(world.operations.settle({ market: "a" }));
  world.exchange.isDown = true;

  const story = await world.open().operations.market({ market: "a" });
  expect(story).toMatchObject({ conditionId: "0xa", venueUnreachable: true, candidate: null, vetoed: false });
  expect(story.market?.description).toBe("Yes if it rains at noon.");
  expect(story.prices.filter(({ moment }) => moment === "sweep" || moment === "round")).toMatchObject([
    { moment: "sweep", prices: [0.625, 0.375] },
    { moment: "round", prices: [0.5, 0.5] },
  ]);
  expect(story.results.map(({ result }) => result?.winner)).toEqual(["Yes", "No"]);
  // No won, so a score is the square of the chance that was given to Yes.
  expect(story.sweep?.crowd.brier).toBeCloseTo(0.625 ** 2);
  expect(story.sweep?.forecasts).toMatchObject([
    { agent: "ann", brier: expect.closeTo(0.49), vsCrowd: expect.closeTo(0.099375) },
    { agent: "bob", brier: expect.closeTo(0.04), vsCrowd: expect.closeTo(-0.350625) },
  ]);
  expect(story.round?.entries.map(({ score }) => score?.won)).toEqual([false, true]);
  const types = story.lines.map(({ type }) => type).filter((type) => type !== "closing");
  expect(types.join(" ")).toBe(
    "sweep-started audit seal round-started audit round-ended result correction audit incident",
  );
  const stored = world.db.prepare("SELECT type FROM ledger WHERE seq = ?").pluck();
  for (const { seq, type } of story.lines) expect(stored.get(seq)).toBe(type);
  expect(story.lines.find(({ type }) => type === "round-ended")?.roundId).toBe(round.id);
  expect(await world.operations.market({ market: "0xa" })).toEqual({ ...story, venueUnreachable: false });

  const text = describeMarketStory(story).replace(/ +/g, " ");
  expect(text).toContain("Corrected resolved: No");
  expect(text).toMatch(/0\.040 -0\.351 Yes 20% · No 80%/);
  expect(text).toContain("A hunch.");
});

test("a market that was only swept keeps its rules, and a line's stamp is the first that covers it", async () => {
  const world = quietWorld();
  listingOf(world, "b").market.description = "Yes if it snows.";
  await playSweep(world);
  const sealSeq = world.store.ledger.lastPlaySeq();
  await world.operations.voidSweep({ date: "2026-10-12", market: "c", reason: "Ambiguous." });
  for (const seq of [sealSeq, sealSeq + 1])
    world.store.stamps.add({ seq, authority: "tsa", timeMs: seq }, Buffer.of(1));
  world.exchange.isDown = true;
  world.open();

  const story = await world.operations.market({ market: "b" });
  expect(story).toMatchObject({ round: null, market: { description: "Yes if it snows." }, sweep: { scoring: "open" } });
  expect(story.lines.map(({ stamp }) => stamp?.seq)).toEqual([sealSeq, sealSeq, sealSeq]);
  expect((await summaries(world, "b")).join()).not.toContain("Ambiguous");

  const voided = await world.operations.market({ market: "c" });
  expect(voided.sweep).toMatchObject({ scoring: "unscored", marketVoid: { reason: "Ambiguous." } });
  expect(voided.lines.slice(3).map(({ type, stamp }) => [type, stamp?.seq])).toEqual([
    ["sweep-void", sealSeq + 1],
    ["audit", undefined],
    ["incident", undefined],
  ]);
});

test("a market that is only listed or only vetoed has a story, and a void round gives its lines", async () => {
  const world = quietWorld();
  expect(await world.operations.market({ market: "a" })).toMatchObject({
    status: null,
    candidate: { eligible: true },
    prices: [{ moment: "latest", prices: [0.625, 0.375] }],
    lines: [],
  });
  await world.operations.veto({ market: "a", reason: "Unclear." });
  await world.operations.voidRound({ roundId: (await playRound(world, "b")).id, reason: "A leak." });
  world.exchange.isDown = true;
  world.open();
  expect(await world.operations.market({ market: "a" })).toMatchObject({
    vetoed: true,
    market: { question: "Will a happen?" },
  });
  expect(await summaries(world, "a")).toEqual(["Vetoed", "Audit: operator, veto, market a: Unclear."]);
  expect((await summaries(world, "b")).filter((summary) => summary.includes("A leak."))).toHaveLength(3);

  // As an earlier release left a veto.
  world.db.exec("DELETE FROM vetoed_listings");
  const bare = await world.operations.market({ market: "a" });
  expect(bare).toMatchObject({ conditionId: "0xa", ids: ["a"], market: null, vetoed: true });
  expect(describeMarketStory(bare)).toContain("Unclear.");
});

test("a shared id asks for the condition id, and a renumbered market answers to both of its ids", async () => {
  const world = quietWorld();
  await world.operations.veto({ market: "a", reason: "First." });
  await playRound(world, "b");
  listingOf(world, "b").market = { ...listingOf(world, "b").market, id: "b2" };
  listingOf(world, "a").resolvesAtMs = 0;
  world.list("other", { id: "a" });
  await world.open().operations.veto({ market: "0xother", reason: "Second." });

  await expect(world.operations.market({ market: "a" })).rejects.toThrow(/2 markets have the id "a".*0xother.*0xa /);
  expect(await summaries(world, "0xother")).toEqual(["Vetoed", "Audit: operator, veto, market a: Second."]);
  for (const market of ["b", "b2"])
    expect(await world.operations.market({ market })).toMatchObject({ conditionId: "0xb", ids: ["b2", "b"] });
});

test("an unknown id is refused with the nearest, among all of a long record", async () => {
  const world = quietWorld();
  world.db.exec(`WITH RECURSIVE counted(n) AS (SELECT 100000 UNION ALL SELECT n + 2 FROM counted WHERE n < 109000)
    INSERT INTO vetoed_listings SELECT '0x' || n, json_object('id', 'm' || n) FROM counted`);
  world.list("0123456789");
  await expect(world.operations.market({ market: "x108998" })).rejects.toThrow("The nearest is m108998.");
  await expect(world.operations.market({ market: "0x012345678" })).rejects.toThrow("The nearest is 0x0123456789 (");
  await expect(world.operations.market({ market: "Zennor" })).rejects.toThrow("lists none. `pitboss search WORDS`");
  world.exchange.isDown = true;
  await expect(world.open().operations.market({ market: "' OR 1 --" })).rejects.toThrow("did not give its list");
});

test("a story scans no table", async () => {
  const world = quietWorld();
  await playSweep(world);
  await playRound(world);
  const queries: string[] = [];
  const prepare = world.db.prepare.bind(world.db);
  world.open();
  world.db.prepare = (query: string) => queries.push(query) && prepare(query);
  await world.operations.market({ market: "a" });
  await world.operations.market({ market: "unknown" }).catch(() => {});
  const steps = queries.flatMap((query) =>
    prepare(`EXPLAIN QUERY PLAN ${query}`)
      .all(...(query.match(/\?/g) ?? []).map(() => 1))
      .map(({ detail }) => detail),
  );
  expect(steps.join()).toContain("ledger_by_topic");
  expect(steps.filter((step) => /^SCAN (?!CONSTANT|json_each|rule_books)/.test(step))).toEqual([]);
});
