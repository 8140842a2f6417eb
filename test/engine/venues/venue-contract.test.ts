import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { dayMs, hourMs } from "../../../src/contract/units.js";
import type { Venue } from "../../../src/engine/venues/venue.js";
import { scratchDir } from "../../support/scratch.js";
import {
  type ExchangeMarket,
  exchangeMarket,
  iso,
  pricesOf,
  resolve,
  sidesOf,
} from "../../support/servers/exchange-market.js";
import {
  listed,
  never,
  paperAgentpit,
  paperPolymarket,
  resolutionNow,
  scanWeek,
  venueOf,
} from "../../support/venues.js";

interface Stage {
  venue: Venue;
  /** Moves every market on to its close, and then to its result. */
  advance(to: "closed" | "resolved"): void;
}

type Staging = (markets: ExchangeMarket[], winner: number | null) => Promise<Stage>;

const resolvesAtMs = (market: ExchangeMarket) => market.closesAtMs + hourMs;

function onExchange(start: typeof paperAgentpit | typeof paperPolymarket): Staging {
  return async (markets, winner) => ({
    venue: (await start(markets)).venue,
    advance(to) {
      for (const market of markets) {
        if (to === "closed") market.state = "closed";
        else resolve(market, winner, resolvesAtMs(market));
      }
    },
  });
}

const inReplay: Staging = async (markets, winner) => {
  let nowMs = Date.now();
  const file = join(scratchDir(), "markets.jsonl");
  const lines = markets.map((market) => ({
    id: market.id,
    event: market.event,
    category: market.category,
    question: market.question,
    outcomes: market.outcomes,
    prices: pricesOf(market),
    asks: market.tokens.map((token) => sidesOf(market, token).asks),
    volume: market.volume,
    opens_at: iso(nowMs - 2 * dayMs),
    closes_at: iso(market.closesAtMs),
    resolves_at: iso(resolvesAtMs(market)),
    winner: winner === null ? null : market.outcomes[winner],
  }));
  writeFileSync(file, lines.map((line) => JSON.stringify(line)).join("\n"));
  return {
    venue: venueOf({ kind: "replay", file, orders: "paper" }, { nowMs: () => nowMs }),
    advance(to) {
      nowMs = Math.max(...markets.map((market) => (to === "closed" ? market.closesAtMs : resolvesAtMs(market))));
    },
  };
};

describe.each([
  ["replay", inReplay, "v1"],
  ["Agentpit", onExchange(paperAgentpit), "v1"],
  ["Polymarket, first version", onExchange(paperPolymarket), "v1"],
  ["Polymarket, second version", onExchange(paperPolymarket), "v2"],
] as const)("%s", (_, staging, version) => {
  const market = (id: number, changes: Partial<ExchangeMarket> = {}) => exchangeMarket(id, { version, ...changes });

  test("passes its check, and fills on paper", async () => {
    const { venue } = await staging([market(1)], 0);
    expect(await venue.check(never)).toMatchObject({ name: "venue", ok: true, cause: null });
    expect(venue.trading).toBeNull();
  });

  test("lists a market with its own labels, prices, category, volume and close", async () => {
    const source = market(7, { category: "Crypto", volume: 1200.5, outcomes: ["Up", "Down"] });
    const { venue } = await staging([source], 0);
    expect(await scanWeek(venue)).toMatchObject({
      skipped: 0,
      markets: [
        {
          id: "7",
          question: source.question,
          outcomes: ["Up", "Down"],
          prices: [0.61, 0.39],
          category: "Crypto",
          volume24h: 1200.5,
          closesAtMs: source.closesAtMs,
          open: true,
          hasSellers: true,
        },
      ],
    });
  });

  test("gives markets of one event the same event, and a market in none its condition id", async () => {
    const sources = [market(1, { event: "derby" }), market(2, { event: "derby" }), market(3, { event: null })];
    const { venue } = await staging(sources, 0);
    const [first, second, alone] = await Promise.all([listed(venue, 1), listed(venue, 2), listed(venue, 3)]);
    expect([first.event, second.event, alone.event]).toEqual(["derby", "derby", alone.conditionId]);
  });

  test("gives each outcome's asks cheapest first, in the order of the markets asked about", async () => {
    const { venue } = await staging([market(1), market(2, { asks: [[0.7, 5]] })], 0);
    const books = await venue.books([await listed(venue, 2), await listed(venue, 1)], never);
    const level = (priceMicros: number, sharesMicros: number) => ({ priceMicros, sharesMicros });
    const secondOutcome = [level(400_000, 250_000_000), level(410_000, 900_500_000)];
    expect(books.map((ofMarket) => ofMarket.map(({ asks }) => asks))).toEqual([
      [[level(700_000, 5_000_000)], secondOutcome],
      [[level(620_000, 100_000_000), level(650_000, 1_000_000_000)], secondOutcome],
    ]);
  });

  test.each([
    ["the placeholder price of a market with no book", { bids: [], asks: [] }],
    ["a first outcome that nobody sells", { asks: [] }],
    ["a second outcome that nobody sells", { bids: [] }],
  ])("shows no sellers behind %s", async (_name, book) => {
    const { venue } = await staging([market(1, book)], 0);
    const found = await listed(venue, 1);
    const [books] = await venue.books([found], never);
    expect(found.hasSellers).toBe(false);
    expect(books?.some(({ asks }) => asks.length === 0)).toBe(true);
  });

  test("gives the history of the outcome asked for, oldest first", async () => {
    const { venue } = await staging([market(1)], 0);
    const history = await venue.history(await listed(venue, 1), 1, never);
    expect(history.map(({ price }) => price)).toEqual([0.39, 0.39]);
    expect(history[0]?.atMs).toBeLessThan(history[1]?.atMs ?? 0);
    expect(history[0]?.atMs).toBeGreaterThan(Date.now() - dayMs - hourMs);
  });

  test("refreshes a market without losing anything, and shows it closed once it is", async () => {
    const { venue, advance } = await staging([market(1)], 0);
    const found = await listed(venue, 1);
    expect((await venue.refresh([found], never)).get(found.conditionId)).toEqual(found);
    advance("closed");
    expect((await venue.refresh([found], never)).get(found.conditionId)).toEqual({ ...found, open: false });
    expect((await venue.books([found], never)).flat().map(({ asks }) => asks)).toEqual([[], []]);
  });

  test.each([
    ["the first outcome", 0, [1_000_000, 0]],
    ["the second outcome", 1, [0, 1_000_000]],
    ["both sides of a 50/50 result", null, [500_000, 500_000]],
  ])("goes from open to closed, and only then pays %s", async (_name, winner, payoutsMicros) => {
    const source = market(1);
    const { venue, advance } = await staging([source], winner);
    const found = await listed(venue, 1);
    expect(await resolutionNow(venue, found)).toEqual({ state: "open" });
    advance("closed");
    expect(await resolutionNow(venue, found)).toEqual({ state: "closed" });
    advance("resolved");
    const resolvedAtMs = resolvesAtMs(source);
    expect(await resolutionNow(venue, found)).toEqual({ state: "resolved", payoutsMicros, resolvedAtMs });
    expect((await scanWeek(venue)).markets).toEqual([]);
  });

  test("says nothing of a market that it does not know, though another has its short id", async () => {
    const { venue, advance } = await staging([market(1)], 0);
    const stranger = { ...(await listed(venue, 1)), conditionId: `0x${"f".repeat(64)}` };
    expect((await venue.books([stranger], never, true)).flat().map(({ asks }) => asks)).toEqual([[], []]);
    expect((await venue.refresh([stranger], never)).size).toBe(0);
    advance("resolved");
    expect((await venue.resolutions([stranger], never)).size).toBe(0);
  });

  test("answers about more markets than fit in one request, and about none", async () => {
    const sources = Array.from({ length: 250 }, (_unused, index) => market(index + 1));
    const { venue, advance } = await staging(sources, 1);
    const { markets } = await scanWeek(venue);
    expect(new Set(markets.map(({ conditionId }) => conditionId)).size).toBe(250);
    expect(markets.filter(({ category }) => category === "Sports")).toHaveLength(250);
    expect((await venue.books(markets, never)).flat().filter(({ asks }) => asks.length === 2)).toHaveLength(500);
    advance("resolved");
    const states = [...(await venue.resolutions(markets, never)).values()].map(({ state }) => state);
    expect(states).toEqual(Array(250).fill("resolved"));
    expect([await venue.books([], never), (await venue.resolutions([], never)).size]).toEqual([[], 0]);
  });
});
