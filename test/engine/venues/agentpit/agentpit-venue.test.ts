import { expect, test } from "vitest";
import { exchangeMarket, resolve } from "../../../support/servers/exchange-market.js";
import { listed, never, paperAgentpit, resolutionNow, scanWeek } from "../../../support/venues.js";

test("takes category and volume from the event, never from words in the question", async () => {
  const { venue } = await paperAgentpit([
    exchangeMarket(1, { question: "Will Croatia win on 2026-10-09?", volume: 900 }),
    exchangeMarket(2, { question: "Pirates vs. Cubs", volume: 7, fields: { description: "The final score counts." } }),
    exchangeMarket(3, { question: "Will the Fed cut its rate?", event: null }),
  ]);
  const { markets } = await scanWeek(venue);
  expect(markets.map(({ id, category, volume24h }) => [id, category, volume24h])).toEqual([
    ["3", "Other", 0],
    ["2", "Sports", 7],
    ["1", "Sports", 900],
  ]);
});

test("reads the other events on a page where one has no markets", async () => {
  const [first, second] = [exchangeMarket(1), exchangeMarket(2)];
  const { server, venue } = await paperAgentpit([first, second]);
  const event = (category: string, { conditionId }: typeof first) => ({
    slug: category,
    category,
    markets: [{ conditionId }],
  });
  server.http.fail("/events", { json: [event("Tech", first), { slug: "bare" }, event("Crypto", second)] });
  expect((await scanWeek(venue)).markets.map(({ category }) => category)).toEqual(["Crypto", "Tech"]);
});

test("fails a scan whose events cannot be read, rather than list markets with no category", async () => {
  const { server, venue } = await paperAgentpit([exchangeMarket(1)]);
  server.http.fail("/events", { status: 502 });
  await expect(scanWeek(venue)).rejects.toThrow("events: HTTP 502");
});

test("pages through the markets, once each though new ones push the rows down", async () => {
  const markets = Array.from({ length: 1500 }, (_, index) => exchangeMarket(index + 1, { event: "one" }));
  const { server, venue } = await paperAgentpit(markets);
  server.http.fail("/markets", ({ query }) => {
    if (query.get("offset") === "1000") markets.push(exchangeMarket(9001), exchangeMarket(9002));
    return undefined;
  });
  expect((await scanWeek(venue)).markets).toHaveLength(1500);
  expect(server.http.requestsTo("/markets")).toHaveLength(2);
});

test("stops reading events once every market in the window has one", async () => {
  const far = { closesAtMs: Date.now() + 30 * 86_400_000, volume: 1 };
  const markets = [exchangeMarket(1), ...Array.from({ length: 300 }, (_, index) => exchangeMarket(index + 2, far))];
  const { server, venue } = await paperAgentpit(markets);
  expect((await scanWeek(venue)).markets).toHaveLength(1);
  expect(server.http.requestsTo("/events")).toHaveLength(1);
});

test("asks only for active markets, and filters again for a server that ignores it", async () => {
  const { server, venue } = await paperAgentpit([exchangeMarket(1), exchangeMarket(2, { state: "closed" })]);
  server.ignoresStateFilters = true;
  expect((await scanWeek(venue)).markets.map(({ id }) => id)).toEqual(["1"]);
  expect(server.http.requests[0]?.query.get("active")).toBe("true");
});

test("follows a market through a renumbering that gives its id to a resolved one", async () => {
  const [ours, other] = [exchangeMarket(5), exchangeMarket(6)];
  const { server, venue } = await paperAgentpit([ours, other]);
  const market = await listed(venue, 5);
  resolve(other, 0);
  server.renumber();
  expect(await resolutionNow(venue, market)).toEqual({ state: "open" });
  expect((await venue.refresh([market], never)).get(market.conditionId)).toEqual({ ...market, id: "6" });
  resolve(ours, 1);
  expect(await resolutionNow(venue, market)).toMatchObject({ payoutsMicros: [0, 1_000_000] });
});

test.each([
  ["nothing", []],
  ["another market", [{ id: "1", conditionId: "0xabc", outcomes: '["Owls","Foxes"]', closed: true, winner: "Owls" }]],
])("settles nothing when a look-up answers with %s", async (_, json) => {
  const { server, venue } = await paperAgentpit([exchangeMarket(1)]);
  const market = await listed(venue, 1);
  server.http.fail("/markets", { json });
  expect(await resolutionNow(venue, market)).toBeUndefined();
});

test.each([
  ["the placeholder price while it waits", { outcomePrices: '["0.5","0.5"]' }],
  ["final-looking prices and no winner", { outcomePrices: '["1","0"]' }],
  ["a winner that is not an outcome", { winner: "Herons", resolvedAt: 1_791_540_000 }],
  ["a time of resolution and no winner field at all", { winner: undefined, resolvedAt: 1_791_540_000 }],
])("keeps waiting on a closed market with %s", async (_, fields) => {
  const source = exchangeMarket(1);
  const { venue } = await paperAgentpit([source]);
  const market = await listed(venue, 1);
  Object.assign(source, { state: "closed", fields });
  expect(await resolutionNow(venue, market)).toEqual({ state: "closed" });
});

test("settles on a winner that has no time of resolution", async () => {
  const source = exchangeMarket(1);
  const { venue } = await paperAgentpit([source]);
  const market = await listed(venue, 1);
  Object.assign(source, { state: "resolved", winner: 0 });
  expect(await resolutionNow(venue, market)).toEqual({
    state: "resolved",
    payoutsMicros: [1_000_000, 0],
    resolvedAtMs: null,
  });
});

test("needs no account for paper orders, and sends no key", async () => {
  const { server, venue } = await paperAgentpit([exchangeMarket(1)]);
  expect((await venue.check(never)).ok).toBe(true);
  const [[book] = []] = await venue.books([await listed(venue, 1)], never);
  expect(book?.lastTradeMicros).toBe(610_000);
  expect(server.http.requests.filter(({ headers }) => "x-api-key" in headers)).toEqual([]);
});

test("reads no closed events, however many there are", async () => {
  const closed = Array.from({ length: 10_000 }, (_, index) => exchangeMarket(index + 1000, { state: "closed" }));
  const open = Array.from({ length: 350 }, (_, index) => exchangeMarket(index + 1, { volume: 1 }));
  const { server, venue } = await paperAgentpit([...closed, ...open, exchangeMarket(999, { event: null })]);
  expect((await scanWeek(venue)).markets).toHaveLength(351);
  expect(server.http.requests.map(({ path }) => path)).toEqual([
    "/markets",
    "/markets/board",
    ...Array(4).fill("/events"),
  ]);
});
