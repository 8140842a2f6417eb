import { isDeepStrictEqual } from "node:util";
import type { Market } from "../../../contract/market.js";
import { laterCrowdOf, withCrowdPrices } from "../../../record/rules/crowd-price.js";
import { closingWindow } from "../../../record/rules/eligibility.js";
import { ruleBookOf } from "../../store/home-reader.js";
import { nextPollMs, type ServiceContext } from "../service-context.js";
import { confirmPicks, currentMarkets, type Selection } from "./confirm-picks.js";

/** The venue's markets: a recent scan for choosing, and fresh prices and books for those that are chosen. */
export class MarketFeed {
  #scan: { untilMs: number; markets: Promise<Map<string, Market>> } | null = null;
  #warning: string | undefined;

  constructor(private readonly context: ServiceContext) {}

  async listed(): Promise<Market[]> {
    return [...(await this.#scanned()).values()];
  }

  /** Drops the scan, so that the next listing comes from the venue. */
  forget(): void {
    this.#scan = null;
  }

  /** Chooses with `confirmPicks`, and keeps the fresh listings in the scan. */
  async confirmed(eligible: Selection, choose: Selection): Promise<Market[]> {
    const scan = await this.#scanned();
    const current = async (markets: Market[]): Promise<Market[]> => {
      const fresh = await this.current(markets);
      for (const market of fresh) scan.set(market.conditionId, market);
      return fresh;
    };
    return confirmPicks({ listed: async () => [...scan.values()], current }, eligible, choose);
  }

  #scanned(): Promise<Map<string, Market>> {
    const untilMs = nextPollMs(this.context);
    if (this.#scan?.untilMs !== untilMs) this.#scan = { untilMs, markets: this.#scanNow() };
    return this.#scan.markets;
  }

  async #scanNow(): Promise<Map<string, Market>> {
    const { context } = this;
    const window = closingWindow(context.clock.nowMs(), ruleBookOf(context).rules);
    const { gameStarts } = context.store;
    const { markets, skipped, warning, starts } = await context.setup.venue.scan(
      window,
      context.lifecycle.stopping,
      gameStarts,
    );
    if (starts) gameStarts.keep(starts);
    if (skipped > 0)
      context.log.info({ markets: markets.length, skipped }, "the scan skipped markets that it could not read");
    // A scan comes every five minutes, so a warning is logged only when it is new.
    if (warning && warning !== this.#warning) context.log.warn({ markets: markets.length }, warning);
    this.#warning = warning;
    return new Map(markets.map((market) => [market.conditionId, withCrowdPrices(market)]));
  }

  /** The markets with the crowd's fresh prices, and with sellers and best prices from the books. */
  current(markets: Market[]): Promise<Market[]> {
    return currentMarkets(this.context.setup.venue, markets, this.context.lifecycle.stopping);
  }

  /** The present crowd of markets that are in play, in micros and in the order of their outcomes. */
  async crowds(markets: Market[], signal: AbortSignal): Promise<(number[] | null)[]> {
    const { venue } = this.context.setup;
    const [listings, books] = await Promise.all([venue.refresh(markets, signal), venue.books(markets, signal, true)]);
    return markets.map(({ conditionId, outcomes }, index) => {
      const listing = listings.get(conditionId);
      const listedPrices = listing && isDeepStrictEqual(listing.outcomes, outcomes) ? listing.prices : [];
      return laterCrowdOf(listedPrices, books[index] ?? []);
    });
  }
}
