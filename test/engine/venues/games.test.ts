import { describe, expect, test } from "vitest";
import { standardRules } from "../../../src/contract/rules.js";
import { dayMs, hourMs } from "../../../src/contract/units.js";
import type { Venue } from "../../../src/engine/venues/venue.js";
import { marketFaults } from "../../../src/record/rules/eligibility.js";
import { exchangeMarket, iso } from "../../support/servers/exchange-market.js";
import { listed, never, paperAgentpit, paperPolymarket, scanWeek } from "../../support/venues.js";

const nowMs = Math.floor(Date.now() / 1000) * 1000;
const soonMs = nowMs + 6 * hourMs;

async function eligibleIds(venue: Venue) {
  const { markets } = await scanWeek(venue);
  return markets.filter((market) => marketFaults(market, nowMs, standardRules).length === 0).map(({ id }) => id);
}

describe.each([
  ["Agentpit", paperAgentpit],
  ["Polymarket", paperPolymarket],
] as const)("%s", (_, start) => {
  test.each([
    ["a week after it", soonMs + 7 * dayMs],
    ["two months after it", soonMs + 60 * dayMs],
    ["an hour before it", soonMs - hourMs],
    ["long past", nowMs - 20 * dayMs],
  ])("lists a game as closing at its start, when its end date is %s", async (_name, closesAtMs) => {
    const { venue } = await start([exchangeMarket(1, { startsAtMs: soonMs, closesAtMs })]);
    const market = await listed(venue, 1);
    expect(market.closesAtMs).toBe(soonMs);
    expect((await venue.refresh([market], never)).get(market.conditionId)).toEqual(market);
  });

  test("plays neither a game that has begun nor one that was put off, though their end dates are in the week", async () => {
    const { venue } = await start([
      exchangeMarket(1, { startsAtMs: nowMs - hourMs, closesAtMs: nowMs - hourMs + 7 * dayMs }),
      exchangeMarket(2, { startsAtMs: nowMs + 60 * dayMs, closesAtMs: soonMs }),
      exchangeMarket(3, { closesAtMs: soonMs }),
      exchangeMarket(4, { closesAtMs: nowMs + 60 * dayMs }),
    ]);
    expect(await eligibleIds(venue)).toEqual(["3"]);
  });

  test.each([
    ["Owls vs. Foxes", "Games Total: O/U 2.5", "Owls vs. Foxes: Games Total: O/U 2.5"],
    ["Owls vs. Foxes", "Spread: Owls (-1.5)", "Owls vs. Foxes: Spread: Owls (-1.5)"],
    ["Northport vs Northfield", "Will Northport win?", "Northport vs Northfield: Will Northport win?"],
    ["Fed decision\nin March?", "No change", "Fed decision in March? No change"],
    ["阪神 対 巨人", "O/U 7.5", "阪神 対 巨人: O/U 7.5"],
    ["Owls vs. Foxes", "Owls vs. Foxes", null],
    ["Cup: Owls vs. Foxes - More Markets", "Foxes v Owls: O/U 2.5", null],
    ["2026 NBA Champion ", "Will the Owls win the 2026 NBA Finals?", null],
    [" ", "No change", null],
  ])("in the event %j shows %j as %j", async (eventTitle, question, shown) => {
    const source = exchangeMarket(1, { eventTitle, question });
    const { venue } = await start([source]);
    const market = await listed(venue, 1);
    expect(market.question).toBe(shown ?? question);
    const refreshed = async () => (await venue.refresh([market], never)).get(market.conditionId)?.question;
    expect(await refreshed()).toBe(market.question);
    source.eventTitle = null;
    expect(await refreshed()).toBe(market.question);
  });

  test("knows from the listing that a price lies outside its book", async () => {
    const { venue } = await start([exchangeMarket(1, { fields: { outcomePrices: '["0.6","0"]' } })]);
    expect(marketFaults(await listed(venue, 1), nowMs, standardRules)).toEqual(["no-price"]);
  });
});

describe("Agentpit's board", () => {
  const board = "/markets/board";
  const startTime = iso(soonMs);
  const begun = { startsAtMs: nowMs - hourMs, closesAtMs: nowMs + 6 * dayMs };

  test.each([
    [[{ id: 2, startTime, marketId: "1" }]],
    [{ leagues: [{ games: [{ id: 2, startTime: soonMs / 1000, markets: [{ id: 1 }] }] }] }],
    [{ games: [{ startTime: soonMs, sides: [{ id: 2, conditionId: exchangeMarket(1).conditionId }] }] }],
  ])("is read when laid out as %j", async (json) => {
    const sources = [exchangeMarket(1), exchangeMarket(2)];
    const { server, venue } = await paperAgentpit(sources);
    server.http.fail(board, { json });
    const { markets, warning } = await scanWeek(venue);
    expect([warning, ...markets.map(({ closesAtMs }) => closesAtMs)]).toEqual([
      undefined,
      sources[1]?.closesAtMs,
      soonMs,
    ]);
  });

  test("closes a game that it calls live, whatever the start time", async () => {
    const { server, venue } = await paperAgentpit([exchangeMarket(1)]);
    server.http.fail(board, { json: [{ startTime, status: "LIVE", marketIds: [1] }] });
    expect(await eligibleIds(venue)).toEqual([]);
  });

  test("closes the other markets of a game's event too", async () => {
    const sources = [
      exchangeMarket(1, { ...begun, event: "test" }),
      exchangeMarket(2, { event: "test" }),
      exchangeMarket(3),
    ];
    expect(await eligibleIds((await paperAgentpit(sources)).venue)).toEqual(["3"]);
  });

  test.each([
    ["drops it", { json: { games: [] } }],
    ["is down", { status: 503 }],
  ])("keeps a game closed when it then %s", async (_, fault) => {
    const { server, venue } = await paperAgentpit([exchangeMarket(1, begun)]);
    await scanWeek(venue);
    server.http.fail(board, fault);
    server.markets.push(exchangeMarket(2));
    server.renumber();
    expect(await eligibleIds(venue)).toEqual(["1"]);
  });

  test.each([
    ["is missing", { status: 404 }],
    ["is not JSON", { raw: "<html>" }],
    ["has another form", { json: { games: [{ kickOff: startTime, marketIds: [1] }] } }],
    ["never answers", "hang" as const],
  ])("does not stop play when it %s, and the scan and the check say so", async (_, fault) => {
    const { server, venue } = await paperAgentpit([exchangeMarket(1)], { timeoutMs: 300, retries: 0 });
    server.http.fail(board, fault);
    const warning = expect.stringContaining("the sports board cannot be read");
    expect(await scanWeek(venue)).toMatchObject({ markets: [{ id: "1", open: true }], warning });
    expect(await venue.check(never)).toMatchObject({ ok: true, detail: warning });
  });
});
