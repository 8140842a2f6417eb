import { describe, expect, test } from "vitest";
import { InfrastructureError } from "../../../../src/contract/failure.js";
import type { Market } from "../../../../src/contract/market.js";
import { PriceWatch } from "../../../../src/engine/play/markets/price-watch.js";
import { ReplayVenue } from "../../../../src/engine/venues/replay/replay-venue.js";
import type { Listing } from "../../../simulation/world/exchange.js";
import { incidentTitles, playRound, playSweep, settleFor } from "../../../simulation/world/scenes.js";
import { day, hour, minute, World } from "../../../simulation/world/world.js";
import { exchangeMarket } from "../../../support/servers/exchange-market.js";
import { silentLog } from "../../../support/silent-log.js";
import { never, paperAgentpit, paperPolymarket, scanWeek } from "../../../support/venues.js";

const startMs = Date.parse("2026-10-12T00:00:00Z");
const closeMs = startMs + 4 * hour + 2 * minute;

/** 50¢ at the start, and a tenth of a cent more each minute. */
const priceAt = (atMs: number) => (500 + Math.floor((atMs - startMs) / minute)) / 1000;
/** Within five seconds, since requests take time. */
const atMinute = (minutes: number) => expect.closeTo(startMs + minutes * minute, -4);
const seenAfter = (minutes: number) => ({
  pricesMicros: [500_000 + 1000 * minutes, 500_000 - 1000 * minutes],
  seenAtMs: atMinute(minutes),
});

/** Time passes during a request, as on a real clock. */
function slowWorld() {
  const world = new World({ keys: ["ann"] });
  world.exchange.latencyMs = 100;
  return world;
}

/** Market x has been played, and closes at 04:02. Polls come every five minutes. */
async function watching(play = playSweep, market: Partial<Market> = {}, listing: Partial<Listing> = {}) {
  const world = slowWorld();
  world.list("x", { closesAtMs: closeMs, ...market }, { priceAt, ...listing });
  await play(world.open());
  await settleFor(world, 0);
  return {
    world,
    listing: world.exchange.listings.get("0xx"),
    until: (minutes: number) => world.advance(startMs + minutes * minute - world.time.trueMs),
    closing: () => world.store.prices.of("0xx").closing,
    lineTypes: () => world.db.prepare("SELECT type FROM ledger WHERE type IN ('closing', 'result')").pluck().all(),
  };
}

const roundOnX = (world: World) => playRound(world, "x");

describe("a closing price", () => {
  test.each([
    ["a swept market", playSweep],
    ["a round's market", roundOnX],
  ])("of %s is the last before the close, and is in the ledger before the result", async (_, play) => {
    const { until, closing, lineTypes } = await watching(play);
    await until(244);
    expect(closing()).toBeNull();
    await until(246);
    expect(closing()).toEqual({ ...seenAfter(240), closedAtMs: closeMs });
    await until(400);
    expect(lineTypes()).toEqual(["closing", "result"]);
  });

  test("is the book's midpoint where the listing lags", async () => {
    const { until, closing, listing } = await watching();
    listing.quote = [0.9, 0.94];
    await until(246);
    expect(closing()?.pricesMicros).toEqual([920_000, 80_000]);
  });

  test.each([
    [186, seenAfter(185).pricesMicros],
    [181, null],
  ])("after the books emptied at minute %i is %j", async (minutes, pricesMicros) => {
    const { world, until, listing } = await watching();
    await until(minutes);
    listing.hollow = true;
    await until(400);
    expect(world.store.sweeps.get("2026-10-12").markets[0]?.closingPricesMicros).toEqual(pricesMicros);
  });

  test("survives an engine that is down from before the close until after the result", async () => {
    const { world, until, closing, lineTypes } = await watching();
    await until(221);
    world.kill();
    await until(900);
    await world.start().advance(minute);
    expect(closing()).toEqual({ ...seenAfter(220), closedAtMs: closeMs });
    expect(lineTypes()).toEqual(["closing", "result"]);
  });

  test.each([false, true])("of a market that resolves early is the last before that (undated: %s)", async (undated) => {
    const { until, closing } = await watching(playSweep, {}, { resolvesAtMs: startMs + 62 * minute, undated });
    await until(70);
    expect(closing()).toEqual({ ...seenAfter(60), closedAtMs: atMinute(undated ? 65 : 62) });
  });

  test("of a market that closes early does not wait for the result", async () => {
    const { until, closing, listing } = await watching();
    await until(62);
    listing.market = { ...listing.market, open: false };
    await until(66);
    expect(closing()).toEqual({ ...seenAfter(60), closedAtMs: atMinute(65) });
  });

  test("of a game that is put off is from before its new start", async () => {
    const { until, closing, listing } = await watching(playSweep, { startsAtMs: closeMs });
    await until(241);
    const laterMs = closeMs + 30 * minute;
    listing.market = { ...listing.market, startsAtMs: laterMs, closesAtMs: laterMs };
    await until(280);
    expect(closing()).toEqual({ ...seenAfter(270), closedAtMs: laterMs });
  });

  test("of a game that turns out to have begun is from before it did", async () => {
    const { until, closing, listing } = await watching(playSweep, { startsAtMs: closeMs });
    await until(121);
    listing.market = { ...listing.market, startsAtMs: startMs + 92 * minute };
    await until(126);
    expect(closing()).toEqual({ ...seenAfter(90), closedAtMs: startMs + 92 * minute });
  });

  test("is not put off by a later end date", async () => {
    const { until, closing, listing } = await watching();
    listing.market = { ...listing.market, closesAtMs: closeMs + day };
    await until(246);
    expect(closing()).toEqual({ ...seenAfter(240), closedAtMs: closeMs });
  });

  test("is never one that was seen before the seal", async () => {
    const world = slowWorld();
    world.list("x", { closesAtMs: startMs + hour }, { priceAt });
    world.agents.scripts.set("ann", async () => void (await world.time.sleep(12 * minute)));
    await world.open().operations.pause();
    await world.during(world.start().operations.startSweep({}));
    await world.advance(11 * minute);
    expect(world.store.prices.lastCrowd("0xx", startMs, startMs + hour)).toEqual(seenAfter(10));
    world.exchange.listings.get("0xx").hollow = true;
    await world.advance(3 * hour);
    expect(world.store.sweeps.get("2026-10-12").markets).toMatchObject([{ status: { state: "resolved" } }]);
    expect(world.store.prices.of("0xx").closing).toBeNull();
  });

  test("is not recorded by a clock that has jumped past the close", async () => {
    const { world, until, closing } = await watching();
    world.exchange.tellsTime = true;
    await until(201);
    world.time.wallErrorMs = 50 * minute;
    await until(211);
    expect(closing()).toBeNull();
    world.time.wallErrorMs = 0;
    await until(246);
    expect(closing()).toEqual({ ...seenAfter(240), closedAtMs: closeMs });
  });

  test.each([[[700_000, 350_000]], [null]])("in a replay is the file's, %j, whatever was polled", async (prices) => {
    const world = slowWorld();
    world.list("x", { closesAtMs: closeMs });
    const replayed = { market: world.exchange.listings.get("0xx").market, closingPricesMicros: prices };
    const replay = new ReplayVenue([replayed], () => world.time.trueMs);
    const venueFor = world.exchange.venueFor.bind(world.exchange);
    world.exchange.venueFor = (...given) => ({
      ...venueFor(...given),
      closingPrices: (id) => replay.closingPrices(id),
    });
    await playSweep(world.open());
    await world.advance(day);
    await world.during(world.operations.settle());
    expect(world.store.sweeps.get("2026-10-12").markets[0]?.closingPricesMicros).toEqual(prices);
  });
});

describe("present prices", () => {
  test("value each pending bet, and change neither the revision nor the site", async () => {
    const { world, until } = await watching(roundOnX);
    await until(30);
    const before = [world.store.revision(), world.store.sweeps.revision(), world.outside.published.length];
    await until(101);
    expect([world.store.revision(), world.store.sweeps.revision(), world.outside.published.length]).toEqual(before);
    // 100 tokens bought 200 shares at 50¢.
    expect(await world.operations.rounds({ limit: 5, pending: true })).toMatchObject([
      { listedNow: seenAfter(100), entries: [{ bet: { sharesMicros: 200e6, valueNowMicros: 120e6 } }] },
    ]);
  });

  test("are null until a poll or `settle`, and for a listing with no price", async () => {
    const world = slowWorld();
    world.list("x");
    await roundOnX(world.open());
    const value = async () => (await world.operations.round({ roundId: 1 })).entries[0]?.bet?.valueNowMicros;
    const { market } = world.exchange.listings.get("0xx");
    expect(await value()).toBeNull();
    market.prices = [0.05, 0.95];
    await world.during(world.operations.settle());
    expect(await value()).toBe(8e6);
    Object.assign(market, { prices: [0.5, 0.5], hasSellers: false });
    await world.during(world.operations.settle());
    expect(await value()).toBeNull();
  });

  test.each([
    ["fails", () => Promise.reject(new InfrastructureError("venue", "HTTP 503"))],
    ["hangs", () => new Promise<never>(() => {})],
  ])("that a venue %s on open no incident, and hold up no result", async (_, refresh) => {
    const { world, until } = await watching(roundOnX);
    const venueFor = world.exchange.venueFor.bind(world.exchange);
    world.exchange.venueFor = (...given) => ({ ...venueFor(...given), refresh });
    world.start();
    await until(306);
    expect(world.store.rounds.get(1).state).toBe("resolved");
    expect([...incidentTitles(world), ...world.surprises]).toEqual([]);
  });

  test("ask for no stamp", async () => {
    const world = slowWorld();
    world.authorities.set("ours", null);
    world.list("x", { closesAtMs: closeMs });
    await playSweep(world.open());
    await settleFor(world, 6 * hour);
    expect(world.store.prices.of("0xx").closing).not.toBeNull();
    expect(world.outside.stampRequests).toHaveLength(1);
  });
});

describe.each([
  // Six requests for 50 listings each, one for the board, and six for 100 books each.
  ["Agentpit", paperAgentpit, 13],
  // Three for 100 listings each, and six for books.
  ["Polymarket", paperPolymarket, 9],
] as const)("on %s", (_, start, requestsEach) => {
  async function following(sources: ReturnType<typeof exchangeMarket>[]) {
    const { server, venue } = await start(sources);
    const { store } = new World();
    const { markets } = await scanWeek(venue);
    for (const market of markets) {
      store.markets.follow(market.conditionId);
      const round = { kind: "regular", season: null, stakeMicros: 1, sweptBefore: false, startedAtMs: 0 } as const;
      store.rounds.add({ ...round, market });
    }
    const clock = { nowMs: Date.now };
    const parts = { store, clock, log: silentLog, commit: store.transaction, setup: { venue } };
    const watch = new PriceWatch({ ...parts, lifecycle: { stopping: never }, clockWatch: { review: () => "trusted" } });
    return { server, store, clock, watch };
  }

  test("a look at 300 markets takes a few requests", async () => {
    const sources = Array.from({ length: 300 }, (_, index) => exchangeMarket(index + 1));
    const { server, store, watch } = await following(sources);
    server.http.requests.length = 0;
    await watch.look();
    expect(server.http.requests).toHaveLength(requestsEach);
    const crowds = sources.map(({ conditionId }) => store.prices.lastCrowd(conditionId, 0, Date.now() + 1));
    expect(crowds.map((seen) => seen?.pricesMicros)).toEqual(Array(300).fill([610_000, 390_000]));
  });

  test("a game's close follows its start", async () => {
    const firstMs = Math.floor(Date.now() / 1000) * 1000 + 40 * minute;
    const game = exchangeMarket(1, { startsAtMs: firstMs });
    const { store, clock, watch } = await following([game]);
    await watch.look();
    game.startsAtMs = firstMs + 30 * minute;
    clock.nowMs = () => firstMs + minute;
    await watch.look();
    expect(store.prices.of(game.conditionId).closing).toBeNull();
    clock.nowMs = () => firstMs + 31 * minute;
    await watch.look();
    expect(store.prices.of(game.conditionId).closing).toEqual({
      pricesMicros: [610_000, 390_000],
      seenAtMs: firstMs + minute,
      closedAtMs: game.startsAtMs,
    });
  });
});
