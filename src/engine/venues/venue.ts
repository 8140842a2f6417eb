import type { Check } from "../../contract/agent.js";
import type { Market } from "../../contract/market.js";

export interface Level {
  priceMicros: number;
  sharesMicros: number;
}

/** Best level first on both sides. A market with no book has two empty sides. */
export interface Book {
  bids: Level[];
  asks: Level[];
  lastTradeMicros: number | null;
}

export interface PricePoint {
  atMs: number;
  price: number;
}

export interface Scan {
  /** It may hold markets that are not eligible. Condition ids are distinct. */
  markets: Market[];
  /** Rows that could not be read. */
  skipped: number;
}

/** A venue may leave out what falls outside this. */
export interface ScanWindow {
  closesFromMs: number;
  closesUntilMs: number;
}

export type Resolution =
  | { state: "open" | "closed" | "disputed" | "cancelled" }
  /** `payoutsMicros` follows the outcomes of the market that was asked about. */
  | { state: "resolved"; payoutsMicros: number[]; resolvedAtMs: number | null };

/** An immediate-or-cancel buy. It is in the store before it is sent. */
export interface Order {
  /** The idempotency key. */
  key: string;
  /** The contestant's key, which picks the account. */
  agent: string;
  market: Market;
  outcomeIndex: number;
  limitMicros: number;
  sharesMicros: number;
  createdAtMs: number;
}

export interface Fill {
  sharesMicros: number;
  costMicros: number;
  wallet: string | null;
  transactions: string[];
}

/** Every one of these is final: `empty` and `failed` bought nothing, and never will. */
export type OrderResult =
  | { state: "filled"; fill: Fill }
  /** The agent may try again: nothing was on offer under the limit, or the order was too small. */
  | { state: "empty"; reason: string }
  /** The venue's fault. With `retry`, the same order under a new key may succeed. */
  | { state: "failed"; reason: string; retry: boolean };

/** Real orders. A method that cannot learn the outcome rejects, and the order stays in doubt. */
export interface Trading {
  place(order: Order, signal: AbortSignal): Promise<OrderResult>;
  /** Learns what became of an order in doubt, however old, without ever buying twice. */
  recover(order: Order, signal: AbortSignal): Promise<OrderResult>;
  /** Claims winnings. Having nothing to claim is success. */
  redeem(agent: string, market: Market, signal: AbortSignal): Promise<void>;
}

/** The bounds of the venue's clock now. They are apart where a reply may have come from a cache. */
export interface VenueTime {
  earliestMs: number;
  latestMs: number;
}

/** An exchange. Its methods reject with an InfrastructureError of cause `venue`, and give up when the signal aborts. */
export interface Venue {
  /** Null where fills are worked out on paper from the book. */
  readonly trading: Trading | null;
  /** Named `venue`. With live orders it covers every account. It never rejects. */
  check(signal: AbortSignal): Promise<Check>;
  /** By its latest reply. Null if no reply has told the time. It makes no request. */
  time(): VenueTime | null;
  scan(window: ScanWindow, signal: AbortSignal): Promise<Scan>;
  /** Current listings by condition id. A market that the venue does not name is left out. */
  refresh(markets: Market[], signal: AbortSignal): Promise<Map<string, Market>>;
  /**
   * For each market asked about, one book per outcome. A book that cannot be read rejects, unless the caller is only
   * `choosing` markets, as one that asks about several is. That market then has no book.
   */
  books(markets: Market[], signal: AbortSignal, choosing?: boolean): Promise<Book[][]>;
  /** The last day, oldest first. */
  history(market: Market, outcomeIndex: number, signal: AbortSignal): Promise<PricePoint[]>;
  /** By condition id. A market that the venue does not name is left out. */
  resolutions(markets: Market[], signal: AbortSignal): Promise<Map<string, Resolution>>;
}
