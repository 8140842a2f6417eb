import { describe, expect, test } from "vitest";
import { InfrastructureError } from "../../../src/contract/failure.js";
import type { Book } from "../../../src/contract/market.js";
import { booksAnswer, exchangeMarket, resolve } from "../../support/servers/exchange-market.js";
import { listed, never, paperAgentpit, paperPolymarket, resolutionNow, scanWeek } from "../../support/venues.js";

describe.each([
  ["Agentpit", paperAgentpit, "/books"],
  ["Polymarket", paperPolymarket, "/clob/books"],
] as const)("%s", (_, start, booksPath) => {
  test.each([
    ["no end date", { endDate: null }],
    ["an end date with no zone", { endDate: "2031-01-01T10:00:00" }],
    ["outcomes that are not JSON", { outcomes: "[Owls" }],
    ["the same label twice", { outcomes: '["Owls"," owls"]' }],
    ["a price that is not a number", { outcomePrices: '["NaN","0.5"]' }],
    ["an empty price", { outcomePrices: '["","1"]' }],
    ["a price over 1", { outcomePrices: '["62","38"]' }],
    ["more prices than outcomes", { outcomePrices: '["0.2","0.3","0.5"]' }],
    ["token ids as numbers", { clobTokenIds: "[1e76,2e76]" }],
    ["no token ids", { clobTokenIds: null }],
    ["an id that is a path", { id: "../me" }],
  ])("skips and counts a market with %s", async (_name, fields) => {
    const { venue } = await start([exchangeMarket(1), exchangeMarket(2, { fields })]);
    expect(await scanWeek(venue)).toMatchObject({ markets: [{ id: "1" }], skipped: 1 });
  });

  test("reads lists that are not inside strings, and does without what is only decoration", async () => {
    const fields = { outcomes: ["__proto__", "constructor"], outcomePrices: [0.6, 0.4], slug: null, description: 5 };
    const { venue } = await start([exchangeMarket(1, { fields })]);
    expect(await listed(venue, 1)).toMatchObject({ outcomes: fields.outcomes, prices: [0.6, 0.4], description: "" });
  });

  test("lists a market once it comes within the week, though an earlier scan left it out", async () => {
    const closesAtMs = Date.now() + 8 * 86_400_000;
    const { venue } = await start([exchangeMarket(1, { closesAtMs })]);
    expect((await scanWeek(venue)).markets).toEqual([]);
    expect((await scanWeek(venue, Date.now() + 2 * 86_400_000)).markets).toHaveLength(1);
  });

  test("keeps watching a market that still trades after its end date", async () => {
    const source = exchangeMarket(1);
    const { venue } = await start([source]);
    const market = await listed(venue, 1);
    Object.assign(source, { closesAtMs: Date.now() - 3 * 86_400_000, bids: [[0.96, 9]], asks: [[0.98, 9]] });
    expect((await scanWeek(venue)).markets).toEqual([]);
    expect(await resolutionNow(venue, market)).toEqual({ state: "open" });
  });

  test("settles a market whose row could no longer be listed", async () => {
    const source = exchangeMarket(1);
    const { venue } = await start([source]);
    const market = await listed(venue, 1);
    resolve(source, 0);
    source.fields = { endDate: null, clobTokenIds: null };
    expect(await resolutionNow(venue, market)).toMatchObject({ payoutsMicros: [1_000_000, 0] });
  });

  test("pays by label when the outcomes have changed places, and not at all when they are others", async () => {
    const source = exchangeMarket(1);
    const { venue } = await start([source]);
    const market = await listed(venue, 1);
    source.outcomes = ["FOXES", "Owls"];
    resolve(source, 0);
    expect(await resolutionNow(venue, market)).toMatchObject({ payoutsMicros: [0, 1_000_000] });
    source.outcomes = ["Yes", "No"];
    expect(await resolutionNow(venue, market)).toEqual({ state: "closed" });
  });

  test("sorts a book whatever its order, and drops levels that cannot trade", async () => {
    const source = exchangeMarket(1);
    const { server, venue } = await start([source]);
    const market = await listed(venue, 1);
    const levels = (...prices: string[]) => prices.map((price) => ({ price, size: price === "0.45" ? "0" : "10" }));
    const row = {
      asset_id: source.tokens[0],
      bids: levels("0.3", "0.4", "0"),
      asks: levels("0.6", "1", "0.45", "0.5"),
    };
    server.http.fail(booksPath, { json: [row] });
    const [[first, second] = []] = await venue.books([market], never);
    expect(first?.asks.map(({ priceMicros }) => priceMicros)).toEqual([500_000, 600_000]);
    expect(first?.bids.map(({ priceMicros }) => priceMicros)).toEqual([400_000, 300_000]);
    expect(second).toEqual({ bids: [], asks: [], lastTradeMicros: null });
  });

  test("takes a reply with only other tokens' books for a fault, not for an empty book", async () => {
    const { server, venue } = await start([exchangeMarket(1)]);
    const market = await listed(venue, 1);
    server.http.fail(booksPath, { json: [{ asset_id: "9", bids: [], asks: [{ price: "0.1", size: "9" }] }] });
    await expect(venue.books([market], never)).rejects.toThrow("none of the books asked for");
  });

  describe.each([
    ["has levels of another form", { asks: "none" }],
    ["names another market", { market: "0xother" }],
  ])("a book that %s", (_name, oddity) => {
    async function withOddBooks(...ids: number[]) {
      const sources = [exchangeMarket(1), exchangeMarket(2)];
      const { server, venue } = await start(sources);
      const oddTokens = sources.filter(({ id }) => ids.includes(id)).map(({ tokens }) => tokens[0]);
      server.http.fail(booksPath, ({ body }) => ({
        json: booksAnswer(sources, body, "best-first").map((row) =>
          oddTokens.includes(row.asset_id) ? { ...row, ...oddity } : row,
        ),
      }));
      return { venue, first: await listed(venue, 1), second: await listed(venue, 2) };
    }
    const askCounts = (books: Book[][]) => books.map((ofMarket) => ofMarket.map(({ asks }) => asks.length).join());

    test("leaves only its own market without sellers while markets are chosen", async () => {
      const { venue, first, second } = await withOddBooks(1);
      expect(askCounts(await venue.books([first, second], never))).toEqual(["0,0", "2,2"]);
      expect(askCounts(await venue.books([first], never, true))).toEqual(["0,0"]);
    });

    test("is the venue's failure in a round, though the other outcome's book is sound", async () => {
      const { venue, first } = await withOddBooks(1);
      await expect(venue.books([first], never)).rejects.toMatchObject({ failure: { cause: "venue" } });
    });

    test.each([
      [[1], true],
      [[2], true],
      [[1, 2], false],
    ])("in markets %j of two gives a check of %s", async (ids, ok) => {
      const { venue } = await withOddBooks(...ids);
      expect((await venue.check(never)).ok).toBe(ok);
    });
  });

  test.each([
    ["an outage", { status: 503, raw: "<html>down</html>" }],
    ["a page that is not JSON", { raw: "<html>sign in</html>" }],
    ["an empty body", { raw: "" }],
    ["JSON of another shape", { json: { hello: "world" } }],
  ])("reports %s as the venue's failure, and recovers after it", async (_name, fault) => {
    const { server, venue } = await start([exchangeMarket(1)]);
    const market = await listed(venue, 1);
    server.http.fail("/", fault);
    const calls = await Promise.allSettled([
      scanWeek(venue),
      venue.refresh([market], never),
      venue.books([market], never),
      venue.history(market, 0, never),
      venue.resolutions([market], never),
    ]);
    const causes = calls.map(
      (call) => "reason" in call && call.reason instanceof InfrastructureError && call.reason.failure.cause,
    );
    expect(causes).toEqual(Array(5).fill("venue"));
    expect(await venue.check(never)).toMatchObject({ ok: false, cause: "venue", remedy: expect.any(String) });
    server.http.heal();
    expect((await venue.check(never)).ok).toBe(true);
  });

  test("fails its check and its scan when no listed market can be read", async () => {
    const { venue } = await start(
      [1, 2].map((id) => exchangeMarket(id, { fields: { outcomePrices: "a new format" } })),
    );
    const failure = { cause: "venue", detail: expect.stringContaining("none of the listed markets can be read") };
    expect(await venue.check(never)).toMatchObject({ ok: false, ...failure });
    await expect(scanWeek(venue)).rejects.toMatchObject({ failure });
  });

  test("passes its check on one readable market among many that are not", async () => {
    const source = (id) => exchangeMarket(id, id === 10 ? {} : { fields: { outcomePrices: "odd" } });
    const { venue } = await start(Array.from({ length: 20 }, (_, index) => source(index + 1)));
    expect(await venue.check(never)).toMatchObject({ ok: true, detail: expect.stringMatching(/paper orders$/) });
  });

  test("says so when its check saw no market, or no order", async () => {
    expect((await (await start([])).venue.check(never)).detail).toContain("it lists no markets");
    const { server, venue } = await start([exchangeMarket(1)]);
    server.http.fail(booksPath, { json: [] });
    expect((await venue.check(never)).detail).toContain("every order book that was tried is empty");
  });

  test("says so when only price history is gone, and passes", async () => {
    const { server, venue } = await start([exchangeMarket(1)]);
    for (const path of ["/prices-history", "/data/v2/prices-history"]) server.http.fail(path, { status: 410 });
    const detail = expect.stringMatching(/price history cannot be read .*HTTP 410/);
    expect(await venue.check(never)).toMatchObject({ ok: true, detail });
  });

  test("gives up a scan at its own limit, before any request has timed out", async () => {
    const { server, venue } = await start([exchangeMarket(1)], { scanTimeoutMs: 50 });
    server.http.fail("/", "hang");
    const detail = expect.stringContaining("the scan did not finish in 0.05 s");
    await expect(scanWeek(venue)).rejects.toMatchObject({ failure: { cause: "venue", detail } });
  });

  test("fails its check when only the books are down", async () => {
    const { server, venue } = await start([exchangeMarket(1)]);
    server.http.fail(booksPath, { status: 500 });
    expect(await venue.check(never)).toMatchObject({ ok: false, detail: expect.stringContaining("books: HTTP 500") });
  });
});
