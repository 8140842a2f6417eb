import type { Market } from "./market.js";

/** One market, from the forecasts to the result. */
export interface MarketStory {
  market: Market;
}
