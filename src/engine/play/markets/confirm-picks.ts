// Checks chosen markets against the venue's books. Play and the preview of a sweep both choose through this.

import type { Market } from "../../../contract/market.js";
import { bestPricesOf, withCrowdPrices } from "../../../record/rules/crowd-price.js";
import { inPlayOrder } from "../../../record/rules/play-order.js";
import type { Venue } from "../../venues/venue.js";

export type Selection = (markets: Market[]) => Market[];

/** Where markets come from: a scan of the venue, and the present state of some of them. */
export interface Listings {
  /** The signal ends a scan that nobody else is waiting for. */
  listed(signal?: AbortSignal): Promise<Market[]>;
  current(markets: Market[]): Promise<Market[]>;
}

const maxPasses = 10;
const maxCheckedAhead = 200;

/**
 * Calls `choose` on the eligible markets, checks its picks against the venue's current prices, and calls it
 * again until every pick is still eligible. Returns the picks with those prices.
 */
export async function confirmPicks(listings: Listings, eligible: Selection, choose: Selection): Promise<Market[]> {
  const checked = new Set<string>();
  const isChecked = ({ conditionId }: Market): boolean => checked.has(conditionId);
  let candidates = eligible(await listings.listed());
  for (let pass = 0; ; pass += 1) {
    const picks = choose(candidates);
    if (picks.every(isChecked) || pass === maxPasses) return picks.filter(isChecked);
    // Each pass also checks more of the next candidates, so that many failing picks cost few requests.
    const unchecked = candidates.filter((market) => !isChecked(market));
    const nextInLine = inPlayOrder(unchecked, new Set()).slice(0, Math.min(4 ** pass - 1, maxCheckedAhead));
    const current = await listings.current(
      [...new Set([...picks, ...nextInLine])].filter((market) => !isChecked(market)),
    );
    const ids = new Set(current.map(({ conditionId }) => conditionId));
    for (const id of ids) checked.add(id);
    candidates = [...candidates.filter(({ conditionId }) => !ids.has(conditionId)), ...eligible(current)];
  }
}

/** The markets with the crowd's fresh prices, and with sellers and best prices from the books. */
export async function currentMarkets(venue: Venue, markets: Market[], signal: AbortSignal): Promise<Market[]> {
  const listings = await venue.refresh(markets, signal);
  const current = markets.map((market) => listings.get(market.conditionId) ?? { ...market, open: false });
  const books = await venue.books(current, signal, true);
  return current.map((market, index) => {
    const bestPrices = bestPricesOf(books[index] ?? []);
    // The listing must agree, because its price is the one that is recorded.
    const hasSellers = market.hasSellers && bestPrices?.length === market.outcomes.length;
    return withCrowdPrices({ ...market, bestPrices, hasSellers });
  });
}
