import { failedCheck, passedCheck } from "../../../src/contract/agent.js";
import { InfrastructureError } from "../../../src/contract/failure.js";
import type { Market } from "../../../src/contract/market.js";
import type { Fill, Order, OrderResult } from "../../../src/contract/orders.js";
import type { Resolution, Venue } from "../../../src/engine/venues/venue.js";
import type { Life } from "./life.js";
import type { Time } from "./time.js";

export interface Listing {
  market: Market;
  opensAtMs: number;
  resolvesAtMs: number;
  /** The winner's index, or how else it ends. */
  end: number | "split" | "cancelled" | "never" | "vanishes";
  /** The book has no sellers, whatever the listing says. */
  hollow?: boolean;
  /** The first outcome's best bid and ask, where the book differs from the listing. The second's mirror them. */
  quote?: [bid: number, ask: number];
  /** The venue does not say when it resolved. */
  undated?: boolean;
  /** The first outcome's price at each time, in place of the market's own. */
  priceAt?: (trueMs: number) => number;
}

export type OrderFault = "lose-request" | "lose-reply" | "lose-reply-and-go-down" | "settlement-fails" | "slow";

/** A simulated exchange that keeps its own ledger, against which the engine's records are checked. */
export class Exchange {
  isDown = false;
  latencyMs = 0;
  /** Its replies have a Date header. */
  tellsTime = false;
  /** How long it stays down after `lose-reply-and-go-down`. */
  outageMs = 600_000;
  redeemFailures = 0;
  /** Orders for this outcome match nothing, whatever the book shows. */
  unmatchedOutcome: number | null = null;
  /** It may throw, to refuse the request. */
  onRequest = () => {};
  /** Each is used up by one order. */
  readonly orderFaults: OrderFault[] = [];
  readonly ledger: { order: Order; fill: Fill }[] = [];
  /** By condition id: each pair of books with sellers that was given out, and how wrong the engine's clock was then. */
  readonly booksServed = new Map<string, { atMs: number; wallErrorMs: number; asksMicros: number[] }[]>();
  /** How wrong the wall clock was when each market was first shown as closed. */
  readonly wallErrorAtCloseMs = new Map<string, number>();
  readonly redeemed = new Set<string>();
  readonly listings = new Map<string, Listing>();
  private readonly results = new Map<string, OrderResult>();
  private readonly unresolved = new Set<Listing>();

  constructor(private readonly time: Time) {}

  add(listing: Listing) {
    this.listings.set(listing.market.conditionId, listing);
    this.unresolved.add(listing);
  }

  venueFor(life: Life, orders: "paper" | "live"): Venue {
    let hasReplied = false;
    const ask = <T>(answer: () => T | Promise<T>) =>
      life.call(() =>
        this.answering(() => {
          hasReplied = true;
          return answer();
        }),
      );
    const known = (markets: Market[]) => markets.flatMap(({ conditionId }) => this.listings.get(conditionId) ?? []);
    const trading = {
      place: (order: Order) => ask(() => this.place(order)),
      recover: (order: Order) => ask(() => this.results.get(order.key) ?? failed("it never arrived")),
      redeem: (agent: string, market: Market) => ask(() => this.redeem(agent, market)),
    };
    return {
      trading: orders === "live" ? trading : null,
      check: () => ask(() => passedCheck("venue", "up")).catch((error) => failedCheck("venue", error.failure, "Wait.")),
      time: () => (this.tellsTime && hasReplied ? { earliestMs: this.time.trueMs, latestMs: this.time.trueMs } : null),
      scan: () => ask(() => ({ markets: this.listed(), skipped: 0 })),
      refresh: (markets) =>
        ask(() => new Map(known(markets).map((each) => [each.market.conditionId, this.shown(each)]))),
      books: (markets) => ask(() => known(markets).map((listing) => this.books(listing))),
      history: () => ask(() => []),
      resolutions: (markets) => ask(() => new Map(known(markets).flatMap((listing) => this.resolution(listing)))),
    };
  }

  private async answering<T>(answer: () => T | Promise<T>) {
    if (this.latencyMs > 0) await this.time.sleep(this.latencyMs);
    if (this.isDown) throw new InfrastructureError("venue", "HTTP 503");
    this.onRequest();
    return answer();
  }

  private listed() {
    const nowMs = this.time.trueMs;
    for (const listing of this.unresolved) if (listing.resolvesAtMs <= nowMs) this.unresolved.delete(listing);
    return [...this.unresolved].filter(({ opensAtMs }) => opensAtMs <= nowMs).map((listing) => this.shown(listing));
  }

  private shown({ market, resolvesAtMs, priceAt }: Listing) {
    const first = priceAt?.(this.time.trueMs);
    const moved = first === undefined ? market : { ...market, prices: [first, Number((1 - first).toFixed(6))] };
    if (this.time.trueMs < Math.min(market.closesAtMs, resolvesAtMs)) return moved;
    const { conditionId } = market;
    if (!this.wallErrorAtCloseMs.has(conditionId)) this.wallErrorAtCloseMs.set(conditionId, this.time.wallErrorMs);
    return { ...moved, open: false };
  }

  private books(listing: Listing) {
    const { conditionId, open, prices } = this.shown(listing);
    const hasSellers = open && !listing.hollow;
    const [bid, ask] = listing.quote ?? [];
    const asksMicros = (listing.quote ? [ask, 1 - bid] : prices).map((price) => Math.round(price * 1e6));
    const served = { atMs: this.time.trueMs, wallErrorMs: this.time.wallErrorMs, asksMicros };
    if (hasSellers && !this.booksServed.get(conditionId)?.push(served)) this.booksServed.set(conditionId, [served]);
    return asksMicros.map((priceMicros) => ({
      bids: [],
      asks: hasSellers ? [{ priceMicros, sharesMicros: 1e12 }] : [],
      lastTradeMicros: null,
    }));
  }

  private resolution(listing: Listing): [string, Resolution][] {
    const { market, resolvesAtMs, end, undated } = listing;
    const { conditionId, outcomes } = market;
    if (this.time.trueMs < resolvesAtMs || end === "never") {
      return [[conditionId, { state: this.shown(listing).open ? "open" : "closed" }]];
    }
    if (end === "vanishes") return [];
    if (end === "cancelled") return [[conditionId, { state: "cancelled" }]];
    const payoutsMicros = outcomes.map((_, index) => (end === "split" ? 5e5 : index === end ? 1e6 : 0));
    return [[conditionId, { state: "resolved", payoutsMicros, resolvedAtMs: undated ? null : resolvesAtMs }]];
  }

  private async place(order: Order): Promise<OrderResult> {
    const fault = this.orderFaults.shift();
    if (fault === "lose-request") throw new InfrastructureError("venue", "connection reset");
    const result =
      this.results.get(order.key) ?? (fault === "settlement-fails" ? failed("settlement failed") : this.fill(order));
    this.results.set(order.key, result);
    if (fault === "slow") await this.time.sleep(55_000);
    if (fault === "lose-reply-and-go-down") {
      this.isDown = true;
      this.time.after(this.outageMs, () => {
        this.isDown = false;
      });
    }
    if (fault?.startsWith("lose-reply")) throw new InfrastructureError("venue", "socket hang up");
    return result;
  }

  private fill(order: Order): OrderResult {
    if (order.outcomeIndex === this.unmatchedOutcome) return { state: "empty", reason: "nothing matched" };
    const costMicros = Math.floor(order.sharesMicros * (order.market.prices[order.outcomeIndex] ?? 0));
    const fill = { sharesMicros: order.sharesMicros, costMicros, wallet: `0x${order.agent}`, transactions: [] };
    this.ledger.push({ order, fill });
    return { state: "filled", fill };
  }

  private redeem(agent: string, market: Market) {
    this.redeemFailures -= 1;
    if (this.redeemFailures >= 0) throw new InfrastructureError("venue", "not resolved on chain yet");
    this.redeemed.add(`${market.conditionId}/${agent}`);
  }
}

function failed(reason: string): OrderResult {
  return { state: "failed", reason, retry: true };
}
