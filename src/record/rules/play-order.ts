import type { Market } from "../../contract/market.js";
import { compareText } from "../../text/order.js";

/** Markets in the news come first. One whose event has had a round today goes last. */
export function inPlayOrder(markets: Market[], eventsPlayedToday: ReadonlySet<string>): Market[] {
  const played = (market: Market): number => Number(eventsPlayedToday.has(market.event));
  return markets.toSorted(
    (a, b) =>
      played(a) - played(b) ||
      b.volume24h - a.volume24h ||
      a.closesAtMs - b.closesAtMs ||
      compareText(a.conditionId, b.conditionId),
  );
}
