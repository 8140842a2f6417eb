import type { Closing, SeenPrices } from "../../../contract/market.js";
import { closingWindowMs, isTimelyClosing } from "../../../record/rules/closing-price.js";
import type { MarketClose } from "../../store/prices.js";
import { requestPublication } from "../../store/request-publication.js";
import type { ServiceContext } from "../service-context.js";

/**
 * Enters the closing prices of those markets that have any. The clock must be trusted. They ask for no stamp of their
 * own, since each would cost a request to every authority, and a publication.
 */
export function recordClosings(context: ServiceContext, closes: MarketClose[]): void {
  const { store } = context;
  const nowMs = context.clock.nowMs();
  const found = closes.flatMap((close) => {
    const closing = close.closedAtMs <= nowMs ? closingOf(context, close) : null;
    return closing ? { conditionId: close.conditionId, closing } : [];
  });
  if (found.length === 0) return;
  context.commit(() => {
    for (const { conditionId, closing } of found) store.prices.addClosing(conditionId, closing, nowMs);
    // Of a round's market only the ledger has them, and that can wait for the next publication.
    if (found.some(({ conditionId }) => store.sweeps.dateOfMarket(conditionId))) requestPublication(context, "result");
  });
}

function closingOf(context: ServiceContext, close: MarketClose): Closing | null {
  const { prices, markets } = context.store;
  const seen = lastCrowdOf(context, close);
  if (!seen || !prices.awaitsClosing(close.conditionId)) return null;
  const closing = { ...seen, closedAtMs: close.closedAtMs };
  return isTimelyClosing(closing, markets.playedAtMs(close.conditionId)) ? closing : null;
}

function lastCrowdOf({ store, setup }: ServiceContext, { conditionId, closedAtMs }: MarketClose): SeenPrices | null {
  if (!setup.venue.closingPrices) return store.prices.lastCrowd(conditionId, closedAtMs - closingWindowMs, closedAtMs);
  const pricesMicros = setup.venue.closingPrices(conditionId);
  return pricesMicros && { pricesMicros, seenAtMs: closedAtMs };
}
