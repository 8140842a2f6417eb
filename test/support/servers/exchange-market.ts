import { createHash } from "node:crypto";

type Levels = [price: number, shares: number][];

/** A market as a test server holds it. Tests change it in place. */
export interface ExchangeMarket {
  id: number;
  conditionId: string;
  tokens: [string, string];
  question: string;
  outcomes: [string, string];
  /** Null for a market in no event. */
  event: string | null;
  /** Null for an event with no title. */
  eventTitle: string | null;
  category: string;
  volume: number;
  /** The end date. */
  closesAtMs: number;
  /** Set on a game. */
  startsAtMs: number | null;
  /** The first outcome's book, best level first. The second outcome's is its mirror. */
  bids: Levels;
  asks: Levels;
  state: "open" | "closed" | "disputed" | "resolved";
  /** Once resolved: the winning outcome's index, or null for 50/50. */
  winner: number | null;
  resolvedAtMs: number | null;
  /** Polymarket's protocol. */
  version: "v1" | "v2";
  /** Laid over the market's row as it is served. */
  fields: Record<string, unknown>;
}

/** An open market at 61¢ that closes in two days. */
export function exchangeMarket(id: number, changes: Partial<ExchangeMarket> = {}): ExchangeMarket {
  const hash = (salt: string) => createHash("sha256").update(`${salt}${id}`).digest("hex");
  return {
    id,
    conditionId: `0x${hash("condition").slice(0, changes.version === "v2" ? 62 : 64)}`,
    tokens: [BigInt(`0x${hash("first")}`).toString(), BigInt(`0x${hash("second")}`).toString()],
    question: `Owls vs. Foxes, game ${id}`,
    outcomes: ["Owls", "Foxes"],
    event: `event-${id}`,
    eventTitle: null,
    category: "Sports",
    volume: 1000,
    closesAtMs: Math.floor(Date.now() / 1000) * 1000 + 48 * 3_600_000,
    startsAtMs: null,
    bids: [
      [0.6, 250],
      [0.59, 900.5],
    ],
    asks: [
      [0.62, 100],
      [0.65, 1000],
    ],
    state: "open",
    winner: null,
    resolvedAtMs: null,
    version: "v1",
    fields: {},
    ...changes,
  };
}

export function resolve(market: ExchangeMarket, winner: number | null, atMs = Date.now()) {
  Object.assign(market, { state: "resolved", winner, resolvedAtMs: Math.ceil(atMs / 1000) * 1000 });
}

export function decimal(value: number) {
  return String(Number(value.toFixed(6)));
}

export function iso(atMs: number) {
  return new Date(atMs).toISOString().replace(/\.\d+/, "");
}

/** Final payouts once resolved. Before that the midpoint, the only side quoted, or the placeholder 0.5. */
export function pricesOf({ state, winner, bids, asks }: ExchangeMarket): [number, number] {
  if (state === "resolved") return winner === null ? [0.5, 0.5] : [1 - winner, winner];
  const [bid, ask] = [bids[0]?.[0], asks[0]?.[0]];
  const first = ((bid ?? ask ?? 0.5) + (ask ?? bid ?? 0.5)) / 2;
  return [first, 1 - first];
}

/** One outcome's levels, best first. */
export function sidesOf(market: ExchangeMarket, token: string) {
  const mirror = (levels: Levels): Levels => levels.map(([price, shares]) => [Number(decimal(1 - price)), shares]);
  const { bids, asks } = market;
  return token === market.tokens[0] ? { bids, asks } : { bids: mirror(asks), asks: mirror(bids) };
}

/** The answer to `POST /books`, which drops tokens that have no book. */
export function booksAnswer(markets: ExchangeMarket[], body: unknown, order: "best-first" | "best-last") {
  const written = (levels: Levels) =>
    (order === "best-first" ? levels : levels.toReversed()).map(([price, size]) => ({
      price: decimal(price),
      size: decimal(size),
    }));
  return (body as { token_id: string }[]).toReversed().flatMap(({ token_id }) => {
    const market = markets.find(({ tokens, state }) => tokens.includes(token_id) && /open|disputed/.test(state));
    if (!market) return [];
    const { bids, asks } = sidesOf(market, token_id);
    return {
      market: market.conditionId.padEnd(66, "0"),
      asset_id: token_id,
      timestamp: String(Date.now()),
      bids: written(bids),
      asks: written(asks),
      tick_size: "0.001",
      last_trade_price: "0.61",
    };
  });
}

/** A token's price history. Anything else has an empty one. */
export function historyOf(markets: ExchangeMarket[], token: string | null) {
  const market = markets.find(({ tokens }) => tokens.includes(token));
  const p = market && Number(decimal(pricesOf(market)[market.tokens.indexOf(token)] ?? 0));
  const now = Math.floor(Date.now() / 1000);
  return market ? [now - 3600, now].map((t) => ({ t, p })) : [];
}

/** The fields that both exchanges write alike. */
export function commonFields(market: ExchangeMarket) {
  return {
    id: String(market.id),
    conditionId: market.conditionId,
    question: market.question,
    slug: `market-${market.conditionId.slice(2, 10)}`,
    description: "Regular time only.",
    outcomes: JSON.stringify(market.outcomes),
    outcomePrices: JSON.stringify(pricesOf(market).map(decimal)),
    endDate: iso(market.closesAtMs),
    closed: market.state === "closed" || market.state === "resolved",
    acceptingOrders: market.state === "open" || market.state === "disputed",
  };
}
