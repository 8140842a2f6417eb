import { describe, expect, test } from "vitest";
import { standardRules } from "../../../src/contract/rules.js";
import { dayMs, hourMs } from "../../../src/contract/units.js";
import type { Venue } from "../../../src/engine/venues/venue.js";
import { marketFaults } from "../../../src/record/rules/eligibility.js";
import { World } from "../../simulation/world/world.js";
import { boardOf } from "../../support/servers/agentpit-server.js";
import { type ExchangeMarket, exchangeMarket, iso } from "../../support/servers/exchange-market.js";
import { listed, never, paperAgentpit, paperPolymarket, scanWeek, venueOf } from "../../support/venues.js";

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
  const begun = { startsAtMs: nowMs - 5 * hourMs, closesAtMs: nowMs + 6 * dayMs };
  const game = { slug: "event-1", startTime: soonMs / 1000, status: "upcoming", outcomes: [{ market: 1 }] };

  /** Each call gives the reasons of every market, as a new engine on the same store finds them. */
  async function engineOn(markets: ExchangeMarket[]) {
    const { server } = await paperAgentpit(markets);
    const world = new World({ start: iso(nowMs) });
    world.exchange.venueFor = () => venueOf({ kind: "agentpit", url: server.http.url, orders: "paper" });
    const reasons = async () =>
      Object.fromEntries((await world.open().operations.markets()).map(({ id, reasons }) => [id, reasons.join()]));
    return { server, reasons };
  }

  test("with no games is read without a warning", async () => {
    const { venue } = await paperAgentpit([exchangeMarket(1)]);
    expect((await scanWeek(venue)).warning).toBeUndefined();
    expect((await venue.check(never)).detail).toMatch(/paper orders$/);
  });

  test.each([
    [{}, ""],
    [{ status: "started" }, ""],
    [{ status: "started", startTime: nowMs / 1000 - 60 }, "too-soon"],
    [{ status: "live" }, "too-soon"],
    [{ status: "live", startTime: null }, "too-soon"],
    [{ status: "settled" }, "too-soon"],
    [{ status: "live", outcomes: [{}] }, "too-soon"],
    [{ startTime: null }, "no-start"],
  ])("gives the whole event of a game with %j the reasons %j, also once it has left", async (fields, reason) => {
    const markets = [exchangeMarket(1), exchangeMarket(2, { event: "event-1" }), exchangeMarket(3)];
    const { server, reasons } = await engineOn(markets);
    server.http.fail(board, boardOf([{ ...game, ...fields }]), 1);
    expect(await reasons()).toEqual({ 1: reason, 2: reason, 3: "" });
    expect(await reasons()).toEqual({ 1: reason, 2: reason, 3: "" });
  });

  test("keeps a game closed through a restart and a renumbering, and closes a later market of its event", async () => {
    const { server, reasons } = await engineOn([
      exchangeMarket(1, { ...begun, event: null }),
      exchangeMarket(2, begun),
    ]);
    await reasons();
    server.http.fail(board, boardOf([]));
    server.markets.push(exchangeMarket(3, { event: "event-2" }), exchangeMarket(4));
    server.renumber();
    expect(await reasons()).toEqual({ 2: "too-soon", 3: "too-soon", 4: "too-soon", 1: "" });
  });

  test("opens a game again that was put off", async () => {
    const source = exchangeMarket(1, begun);
    const { reasons } = await engineOn([source]);
    expect(await reasons()).toEqual({ 1: "too-soon" });
    source.startsAtMs = soonMs;
    expect(await reasons()).toEqual({ 1: "" });
  });

  test("while it is down, holds back what is or may be a game, and nothing else", async () => {
    const plain = { category: "Politics", question: "Will the Owls win?" };
    const { server, reasons } = await engineOn([
      exchangeMarket(1, { ...plain, startsAtMs: soonMs }),
      exchangeMarket(2, { ...plain, category: "Esports" }),
      exchangeMarket(3, { event: null }),
      exchangeMarket(4, plain),
    ]);
    await reasons();
    server.http.fail(board, { status: 503 });
    expect(await reasons()).toEqual({ 1: "no-start", 2: "no-start", 3: "no-start", 4: "" });
    server.http.heal();
    expect(await reasons()).toEqual({ 1: "", 2: "", 3: "", 4: "" });
  });

  test.each([
    ["is missing", { status: 404 }],
    ["is not JSON", { raw: "<html>" }],
    ["has another layout", { json: { games: [game] } }],
    ["has a game of another form", boardOf([{ kickOff: soonMs, marketIds: [1] }])],
    ["never answers", "hang" as const],
  ])("gives no game when it %s, and the scan and the check say so", async (_, fault) => {
    const { server, venue } = await paperAgentpit([exchangeMarket(1)], { timeoutMs: 300, retries: 0 });
    server.http.fail(board, fault);
    const warning = expect.stringContaining("the sports board cannot be read, so no game is chosen");
    expect(await scanWeek(venue)).toMatchObject({ markets: [{ id: "1", isStartInDoubt: true }], warning });
    expect(await venue.check(never)).toMatchObject({ ok: true, detail: warning });
  });
});
