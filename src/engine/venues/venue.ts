import type { Check } from "../../contract/agent.js";
import type { Book, Market } from "../../contract/market.js";
import type { Order, OrderResult } from "../../contract/orders.js";
import type { ServerTime } from "../base/http/http-reply.js";

export interface PricePoint {
  atMs: number;
  price: number;
}

export interface Scan {
  /** The markets found, with distinct condition ids. Some may not be eligible. */
  markets: Market[];
  /** How many rows could not be read. */
  skipped: number;
  /** What the scan had to do without, for the operator. */
  warning?: string;
  /** Games' starts that the venue will stop showing, which the caller keeps for later scans. */
  starts?: ReadonlyMap<string, number | null>;
}

/** The starts that earlier scans gave. Null is a game whose start the venue did not say. */
export interface KnownStarts {
  get(name: string): number | null | undefined;
}

/** The range of closing times that a scan asks for. A venue may leave out markets that close outside it. */
export interface ScanWindow {
  closesFromMs: number;
  closesUntilMs: number;
}

export type Resolution =
  | { state: "open" | "closed" | "disputed" | "cancelled" }
  /** `payoutsMicros` is in the order of the outcomes of the market that was asked about. */
  | { state: "resolved"; payoutsMicros: number[]; resolvedAtMs: number | null };

/** Places real orders. A method that cannot learn an order's result rejects, and the order stays in doubt. */
export interface Trading {
  place(order: Order, signal: AbortSignal): Promise<OrderResult>;
  /** Learns what became of an order in doubt, however old, without ever buying twice. */
  recover(order: Order, signal: AbortSignal): Promise<OrderResult>;
  /** Claims winnings. Having nothing to claim is success. */
  redeem(agent: string, market: Market, signal: AbortSignal): Promise<void>;
}

/** An exchange. Its methods reject with an InfrastructureError of cause `venue`, and give up when the signal aborts. */
export interface Venue {
  /** Null where fills are worked out on paper from the book. */
  readonly trading: Trading | null;
  /** Tries the venue, and with live orders every account. The check is named `venue`, and the promise never rejects. */
  check(signal: AbortSignal): Promise<Check>;
  /** The venue's time, going by its latest reply, or null if no reply has had a date. It makes no request. */
  time(): ServerTime | null;
  scan(window: ScanWindow, signal: AbortSignal, known: KnownStarts): Promise<Scan>;
  /** Current listings by condition id. A market that the venue does not name is left out. */
  refresh(markets: Market[], signal: AbortSignal): Promise<Map<string, Market>>;
  /** Only where a listing lacks its game's start: those listings, each closing at its start as that now stands. */
  withStarts?(listings: Market[], signal: AbortSignal, known: KnownStarts): Promise<Pick<Scan, "markets" | "starts">>;
  /** Only in a replay, which has its markets' closing prices, in micros. The caller knows that the market has closed. */
  closingPrices?(conditionId: string): number[] | null;
  /**
   * For each market asked about, one book per outcome. An unreadable book rejects the call. If the caller is only
   * `choosing` markets, which is the default for more than one, that market gets empty books instead.
   */
  books(markets: Market[], signal: AbortSignal, choosing?: boolean): Promise<Book[][]>;
  /** An outcome's prices over the last day, oldest first. */
  history(market: Market, outcomeIndex: number, signal: AbortSignal): Promise<PricePoint[]>;
  /** Each market's state or result, by condition id. A market that the venue does not name is left out. */
  resolutions(markets: Market[], signal: AbortSignal): Promise<Map<string, Resolution>>;
}
