import type { Market, MarketStatus } from "./market.js";

/** One market, from the forecasts to the result. */
export interface MarketStory {
  market: Market;
}

export interface RecordedResult extends MarketStatus {
  /** Null for a result that Pitboss 0.1 recorded. */
  recordedAtMs: number | null;
}
