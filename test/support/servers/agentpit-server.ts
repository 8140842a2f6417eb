import { AgentpitAccount, refusal } from "./agentpit-account.js";
import { booksAnswer, commonFields, type ExchangeMarket, historyOf } from "./exchange-market.js";
import { type Answer, LoopbackServer, type Received } from "./loopback-server.js";

/** Agentpit's API as its documentation and source describe it, with house fills. */
export class AgentpitServer {
  readonly http = new LoopbackServer((request) => this.route(request));
  /** By API key. */
  readonly accounts = new Map<string, AgentpitAccount>();
  /** An older revision, which has no `active` or `closed` filter. */
  ignoresStateFilters = false;

  constructor(readonly markets: ExchangeMarket[]) {}

  addAccount(apiKey: string) {
    const account = new AgentpitAccount();
    this.accounts.set(apiKey, account);
    return account;
  }

  /** Passes each market's id to another market. */
  renumber() {
    const ids = this.markets.map(({ id }) => id);
    for (const [index, market] of this.markets.entries()) market.id = ids[(index + 1) % ids.length] ?? 0;
  }

  private route(request: Received): Answer {
    const { method, path, query, body } = request;
    switch (`${method} ${path}`) {
      case "GET /":
        return { json: { version: "1.0" } };
      case "GET /markets":
        return this.listMarkets(query);
      case "GET /events":
        return paged(this.events(query), query, (event) => ({ ...event, markets: event.markets.map(rowOf) }));
      case "GET /markets/board":
        return boardOf(query.get("tab") === "sports" ? this.games() : []);
      case "POST /books":
        return { json: booksAnswer(this.markets, body, "best-first") };
      case "GET /prices-history":
        return { json: { history: historyOf(this.markets, query.get("market")) } };
      default:
        return this.routeWithKey(request);
    }
  }

  private routeWithKey({ method, path, query, headers, body }: Received): Answer {
    const apiKey = headers["x-api-key"] as string | undefined;
    const account = this.accounts.get(apiKey ?? "");
    const [, redeemedId] = /^\/markets\/(\d+)\/redeem_position$/.exec(path) ?? [];
    const withAccount: Record<string, (account: AgentpitAccount) => Answer> = {
      "GET /me": ({ address }) => ({ json: { user_id: "user-1", eth_address: address, api_key: apiKey } }),
      "GET /balance-allowance": ({ balanceMicros }) => ({ json: { balance: String(balanceMicros), allowances: {} } }),
      "POST /order": (holder) => holder.order(this.markets, body),
      "GET /data/trades": (holder) => holder.listTrades(query),
      "POST redeem": (holder) => holder.redeem(this.markets.find(({ id }) => id === Number(redeemedId))),
    };
    const handle = withAccount[`${method} ${redeemedId ? "redeem" : path}`];
    if (!handle) return refusal(404, "Not Found");
    return account ? handle(account) : refusal(401, apiKey ? "invalid api key" : "missing credentials");
  }

  private listMarkets(query: URLSearchParams): Answer {
    const conditionIds = query.get("condition_ids")?.split(",");
    if (conditionIds && conditionIds.length > 100) return refusal(422, "at most 100 ids");
    const onlyActive = query.get("active") === "true" && !this.ignoresStateFilters;
    const markets = this.markets
      .filter(({ conditionId }) => conditionIds?.includes(conditionId) ?? true)
      .filter(({ state }) => !onlyActive || state === "open")
      .sort((left, right) => right.id - left.id);
    return paged(markets, query, rowOf);
  }

  private events(query: URLSearchParams) {
    const bySlug = new Map<string, { [field: string]: unknown; markets: ExchangeMarket[] }>();
    for (const market of this.markets.toSorted((left, right) => right.volume - left.volume)) {
      const { event: slug, eventTitle: title, category, volume } = market;
      if (slug === null) continue;
      if (!bySlug.has(slug)) bySlug.set(slug, { slug, title, category, volume24hr: String(volume), markets: [] });
      bySlug.get(slug)?.markets.push(market);
    }
    const onlyOpen = query.get("closed") === "false" && !this.ignoresStateFilters;
    return [...bySlug.values()].filter(({ markets }) => !onlyOpen || markets.some(({ state }) => state === "open"));
  }

  /** One game for each event, which names only its first market. */
  private games() {
    const games = new Map<string, object>();
    for (const { id, event, startsAtMs } of this.markets) {
      const slug = event ?? `game-${id}`;
      if (startsAtMs === null || games.has(slug)) continue;
      const status = startsAtMs > Date.now() ? "upcoming" : "live";
      games.set(slug, { slug, startTime: Math.floor(startsAtMs / 1000), status, outcomes: [{ market: id, bets: [] }] });
    }
    return [...games.values()];
  }
}

/** The keys are the exchange's. The rows of `tabs` and `views`, which are never empty, are invented. */
export function boardOf(games: object[]): Answer {
  const tabs = [{ key: "sports", label: "Sports" }];
  const views = [{ key: "upcoming", count: games.length }];
  const sports = { item: "upcoming", views, sports: [], games, futures: [], settled: [], noBook: 0 };
  const paging = { page: 1, pages: 1, total: games.length };
  const asOf = Math.floor(Date.now() / 1000);
  return { json: { asOf, liveMarkets: games.length, tab: "sports", tabs, q: null, ...paging, cards: [], sports } };
}

function paged<T>(rows: T[], query: URLSearchParams, write: (row: T) => unknown): Answer {
  const [limit, offset] = [Number(query.get("limit") ?? 100), Number(query.get("offset") ?? 0)];
  if (!(limit >= 1 && limit <= 1000)) return refusal(400, "limit must be between 1 and 1000");
  return { json: rows.slice(offset, offset + limit).map(write) };
}

function rowOf(market: ExchangeMarket) {
  const common = commonFields(market);
  return {
    ...common,
    clobTokenIds: JSON.stringify(market.tokens),
    active: common.acceptingOrders,
    volume: "0",
    bestBid: market.bids[0]?.[0] ?? 0,
    bestAsk: market.asks[0]?.[0] ?? 0,
    winner: market.winner === null ? null : market.outcomes[market.winner],
    resolvedAt: market.resolvedAtMs && market.resolvedAtMs / 1000,
    ...market.fields,
  };
}
