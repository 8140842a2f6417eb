import { booksAnswer, commonFields, type ExchangeMarket, historyOf, iso, pricesOf } from "./exchange-market.js";
import { type Answer, LoopbackServer, type Received } from "./loopback-server.js";

/** Polymarket's three public APIs as their documentation describes them, under /gamma, /clob and /data. */
export class PolymarketServer {
  readonly http = new LoopbackServer((request) => this.route(request));
  /** A larger limit is cut to this without an error. */
  maxPageRows = 100;

  constructor(readonly markets: ExchangeMarket[]) {}

  get urls() {
    return { url: `${this.http.url}/gamma`, clobUrl: `${this.http.url}/clob`, dataUrl: `${this.http.url}/data` };
  }

  private route({ method, path, query, body }: Received): Answer {
    switch (`${method} ${path}`) {
      case "GET /gamma/markets/keyset":
        return this.listMarkets(query);
      case "POST /clob/books":
        return { json: booksAnswer(this.markets, body, "best-last") };
      case "GET /data/v2/prices-history": {
        const points = historyOf(this.markets, query.get("token_id"));
        return { json: { data: points.map(({ t, p }) => ({ timestamp: t, price: p })) } };
      }
      case "GET /data/v2/resolutions":
        return this.listResolutions(query.get("condition")?.split(",") ?? []);
      default:
        return { status: 404, json: { error: "not found" } };
    }
  }

  private listMarkets(query: URLSearchParams): Answer {
    const ids = query.getAll("id");
    const closed = query.get("closed") ?? "false";
    const versions = query.has("version") ? query.getAll("version") : ["v1"];
    if (query.has("offset") || ids.length > 100 || (closed === "any" && ids.length === 0)) {
      return { status: 422, json: { type: "validation error", error: "invalid parameters" } };
    }
    const [fromMs, untilMs] = ["end_date_min", "end_date_max"].map((name) => Date.parse(query.get(name) ?? ""));
    const markets = this.markets
      .filter(({ id, version }) => versions.includes(version) && (ids.length === 0 || ids.includes(String(id))))
      .filter(({ state }) => closed === "any" || closed === String(state === "closed" || state === "resolved"))
      .filter(({ closesAtMs }) => !(closesAtMs < Number(fromMs) || closesAtMs > Number(untilMs)))
      .filter(({ category }) => !query.has("tag_id") || query.get("tag_id") === tagIdOf(category))
      .sort((left, right) => (query.get("order") === "volume24hr" ? right.volume - left.volume : 0));
    const start = Number(atob(query.get("after_cursor") ?? ""));
    const end = start + Math.min(Number(query.get("limit") ?? 20), this.maxPageRows);
    const rows = markets.slice(start, end).map((market) => rowOf(market, query.get("include_tag") === "true"));
    return { json: { markets: rows, next_cursor: end < markets.length ? btoa(String(end)) : undefined } };
  }

  private listResolutions(ids: string[]): Answer {
    if (ids.length > 20 || ids.some((id) => !/^0x[\da-f]{64}$/.test(id))) {
      return { status: 400, json: { error: "invalid condition" } };
    }
    const data = this.markets
      .filter(({ conditionId, state }) => state !== "open" && ids.includes(conditionId.padEnd(66, "0")))
      .map((market) => ({
        condition_id: market.conditionId.padEnd(66, "0"),
        status: market.state === "closed" ? "proposed" : market.state,
        payouts: pricesOf(market).map((price) => Math.round(price * 1e6)),
        resolved_at: market.resolvedAtMs ? iso(market.resolvedAtMs) : undefined,
      }));
    return { json: { data } };
  }
}

const tagIdOf = (category: string) => (category === "Sports" ? "1" : "2");
const gammaTime = (atMs: number) => iso(atMs).replace("T", " ").replace("Z", "+00");

function rowOf(market: ExchangeMarket, withTags: boolean) {
  const { version, state, tokens, category, resolvedAtMs } = market;
  const ofVersion = {
    // Position ids on a first-version market have no book behind them.
    v1: {
      clobTokenIds: JSON.stringify(tokens),
      positionIds: ["1", "2"],
      umaResolutionStatus: { open: undefined, closed: "proposed", disputed: "disputed", resolved: "resolved" }[state],
    },
    // What a resolved second-version market shows as its prices is not documented, so here they never change.
    v2: {
      clobTokenIds: null,
      positionIds: tokens,
      resolutionStatus: state === "resolved" ? "resolved" : "active",
      outcomePrices: commonFields({ ...market, state: "open" }).outcomePrices,
    },
  };
  return {
    ...commonFields(market),
    ...ofVersion[version],
    version,
    active: true,
    archived: false,
    enableOrderBook: true,
    bestBid: market.bids[0]?.[0],
    bestAsk: market.asks[0]?.[0] ?? 1,
    volume24hr: market.volume,
    closedTime: resolvedAtMs ? gammaTime(resolvedAtMs) : undefined,
    sportsMarketType: market.startsAtMs ? "moneyline" : undefined,
    gameStartTime: market.startsAtMs ? gammaTime(market.startsAtMs) : undefined,
    events: market.event === null ? undefined : [{ id: market.event, slug: market.event, title: market.eventTitle }],
    tags: withTags ? [{ id: tagIdOf(category), label: category, slug: category.toLowerCase() }] : undefined,
    ...market.fields,
  };
}
