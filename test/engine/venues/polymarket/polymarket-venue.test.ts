import { describe, expect, test } from "vitest";
import { type ExchangeMarket, exchangeMarket, iso, resolve } from "../../../support/servers/exchange-market.js";
import { listed, never, paperPolymarket, resolutionNow, scanWeek } from "../../../support/venues.js";

const listing = "/gamma/markets/keyset";

async function watch(changes: Partial<ExchangeMarket> = {}) {
  const source = exchangeMarket(7, changes);
  const { server, venue } = await paperPolymarket([source]);
  const market = await listed(venue, 7);
  return { source, server, venue, market, resolution: () => resolutionNow(venue, market) };
}

describe("a scan", () => {
  test("asks for open markets of both versions within the window, busiest first", async () => {
    const { server, venue } = await paperPolymarket([]);
    await scanWeek(venue, Date.parse("2026-12-25T06:00:00Z"));
    expect(decodeURIComponent(String(server.http.requests[0]?.query)).split("&").sort()).toEqual([
      "ascending=false",
      "closed=false",
      "end_date_max=2027-01-01T06:00:00Z",
      "end_date_min=2026-12-25T06:30:00Z",
      "include_tag=true",
      "limit=100",
      "order=volume24hr",
      "version=v1",
      "version=v2",
    ]);
  });

  test("follows the cursor past a short page", async () => {
    const { server, venue } = await paperPolymarket([1, 2, 3].map((id) => exchangeMarket(id)));
    server.maxPageRows = 2;
    expect((await scanWeek(venue)).markets.map(({ id }) => id)).toEqual(["1", "2", "3"]);
    expect(server.http.requests.filter(({ query }) => !query.has("tag_id"))).toHaveLength(2);
  });

  test("ends with an error when the server repeats a cursor", async () => {
    const { server, venue } = await paperPolymarket([]);
    server.http.fail(listing, { json: { markets: [], next_cursor: "A" } });
    await expect(scanWeek(venue)).rejects.toThrow("repeats a cursor");
    expect(server.http.requests).toHaveLength(2);
  });

  test("stops after a hundred pages, keeping the busiest markets", async () => {
    const { server, venue } = await paperPolymarket(
      Array.from({ length: 120 }, (_, id) => exchangeMarket(id, { volume: id })),
    );
    server.maxPageRows = 1;
    const volumes = (await scanWeek(venue)).markets.map(({ volume24h }) => volume24h);
    expect([volumes.length, Math.min(...volumes)]).toEqual([100, 20]);
  });

  test("picks tokens by version, and skips a version that it does not know", async () => {
    const sources = [
      exchangeMarket(1),
      exchangeMarket(2, { version: "v2", fields: { clobTokenIds: '["8","9"]' } }),
      exchangeMarket(3, { version: "v2", fields: { clobTokenIds: '["8","9"]', positionIds: null } }),
      exchangeMarket(4, { fields: { version: "v3" } }),
    ];
    const { markets, skipped } = await scanWeek((await paperPolymarket(sources)).venue);
    expect(markets.map(({ tokens }) => tokens)).toEqual([sources[0]?.tokens, sources[1]?.tokens]);
    expect(skipped).toBe(2);
  });

  test.each([
    { active: false },
    { acceptingOrders: false },
    { enableOrderBook: false },
    { archived: true },
    { closed: true },
  ])("does not call a market with %j open", async (fields) => {
    expect((await watch({ fields })).market.open).toBe(false);
  });

  test.each([
    [["games", "Sports", "esports"], "Esports"],
    [["EPL", "SPORTS"], "Sports"],
    [["politics", "fed-rates"], "Economy"],
    [["constructor"], "Other"],
  ])("files the tags %j under %s", async (slugs, category) => {
    expect((await watch({ fields: { tags: slugs.map((slug) => ({ slug })) } })).market.category).toBe(category);
  });

  test("closes a game at kick-off, and ignores a start time on anything else", async () => {
    const kickOffMs = Math.floor(Date.now() / 1000) * 1000 + 3_600_000;
    const gameStartTime = iso(kickOffMs).replace("T", " ").replace("Z", ".000+00");
    const game = await watch({ fields: { gameStartTime, sportsMarketType: "moneyline" } });
    const other = await watch({ fields: { gameStartTime } });
    expect([game.market.closesAtMs, other.market.closesAtMs]).toEqual([kickOffMs, other.source.closesAtMs]);
  });

  test("puts a trial copy of a game in the event that it copies", async () => {
    const { market } = await watch({ version: "v2", fields: { marketMetadata: { polyv2SourceEventId: 4690 } } });
    expect(market.event).toBe("4690");
  });
});

describe("resolution", () => {
  test("comes before the end date, on a market that is still active, without the Data API", async () => {
    const { source, server, resolution } = await watch();
    resolve(source, 1);
    expect(await resolution()).toMatchObject({ state: "resolved", payoutsMicros: [0, 1_000_000] });
    expect(server.http.requestsTo("/data/v2/resolutions")).toEqual([]);
  });

  test.each(["v1", "v2"] as const)("of a %s market waits through a proposal and a dispute", async (version) => {
    const { source, resolution } = await watch({ version });
    source.fields = { umaResolutionStatus: "proposed", outcomePrices: '["0.999","0.001"]' };
    expect(await resolution()).toEqual({ state: "open" });
    Object.assign(source, { state: "disputed", fields: {} });
    expect(await resolution()).toEqual({ state: "disputed" });
    resolve(source, 1);
    expect(await resolution()).toMatchObject({ payoutsMicros: [0, 1_000_000] });
  });

  test.each([
    { outcomePrices: '["1","0"]' },
    { outcomePrices: '["0","0"]', umaResolutionStatus: "resolved" },
    { outcomePrices: '["0.58","0.42"]', umaResolutionStatus: "resolved" },
    { outcomePrices: '["1","1"]', umaResolutionStatus: "resolved" },
    { outcomePrices: null, umaResolutionStatus: "resolved" },
  ])("is not proved by a closed market with %j, until there are payouts", async (fields) => {
    const { source, server, resolution } = await watch();
    Object.assign(source, { state: "closed", fields });
    expect(await resolution()).toEqual({ state: "closed" });
    const record = { condition_id: source.conditionId, status: "resolved", payouts: [250_000, 750_000] };
    server.http.fail("/data", { json: { data: [record] } });
    expect(await resolution()).toEqual({ state: "resolved", payoutsMicros: [250_000, 750_000], resolvedAtMs: null });
  });

  test.each([
    { payouts: [0, 0] },
    { payouts: [1, 0] },
    { payouts: [1_000_000] },
    { payouts: [1_000_000, 0, 0] },
    { payouts: [2_000_000, -1_000_000] },
    { status: "proposed" },
    { condition_id: `0x${"1".repeat(64)}` },
  ])("of a second-version market is not proved by its prices, nor by a record with %j", async (changes) => {
    const { source, server, resolution } = await watch({ version: "v2" });
    resolve(source, 0);
    source.fields = { outcomePrices: '["1","0"]', umaResolutionStatus: "resolved" };
    const record = { condition_id: `${source.conditionId}00`, status: "resolved", payouts: [1_000_000, 0], ...changes };
    server.http.fail("/data", { json: { data: [record] } });
    expect(await resolution()).toEqual({ state: "closed" });
  });

  test("is not read from an empty answer, or from one about other markets", async () => {
    const { server, resolution } = await watch();
    const other = {
      outcomes: '["Owls","Foxes"]',
      outcomePrices: '["1","0"]',
      closed: true,
      umaResolutionStatus: "resolved",
    };
    server.http.fail(listing, { json: { markets: [] } }, 1);
    server.http.fail(listing, {
      json: { markets: ["7", "12", "13"].map((id) => ({ ...other, id, conditionId: `0x${id}` })) },
    });
    expect([await resolution(), await resolution()]).toEqual([undefined, undefined]);
  });

  test("comes from the payouts for a market that Gamma has dropped", async () => {
    const { source, server, resolution } = await watch();
    resolve(source, 0);
    server.http.fail(listing, { json: { markets: [] } });
    expect(await resolution()).toMatchObject({ payoutsMicros: [1_000_000, 0] });
  });

  test("that Gamma proves is not held up by an outage of the Data API, which still shows", async () => {
    const sources = [exchangeMarket(1), exchangeMarket(2, { version: "v2" })];
    const { server, venue } = await paperPolymarket(sources);
    const { markets } = await scanWeek(venue);
    for (const source of sources) resolve(source, 0);
    server.http.fail("/data", { status: 403 });
    expect([...(await venue.resolutions(markets, never)).values()].map(({ state }) => state)).toEqual(["resolved"]);
    await expect(venue.resolutions(markets.slice(1), never)).rejects.toThrow("HTTP 403");
    sources.push(exchangeMarket(3));
    expect(await venue.check(never)).toMatchObject({
      ok: true,
      detail: expect.stringContaining("results will be late"),
    });
  });
});
