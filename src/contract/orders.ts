import type { Market } from "./market.js";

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

/** An order's final result. `empty` and `failed` mean that it bought nothing, and never will. */
export type OrderResult =
  | { state: "filled"; fill: Fill }
  /** The agent may try again: nothing was on offer under the limit, or the order was too small. */
  | { state: "empty"; reason: string }
  /** The venue's fault. With `retry`, the same order under a new key may succeed. */
  | { state: "failed"; reason: string; retry: boolean };
