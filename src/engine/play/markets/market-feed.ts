import { isDeepStrictEqual } from "node:util";
import type { Market } from "../../../contract/market.js";
import { bestPricesOf, laterCrowdOf, withCrowdPrices } from "../../../record/rules/crowd-price.js";
import { closingWindow } from "../../../record/rules/eligibility.js";
import { inPlayOrder } from "../../../record/rules/play-order.js";
import { ruleBookOf } from "../../store/home-reader.js";
import { nextPollMs, type ServiceContext } from "../service-context.js";

type Selection = (markets: Market[]) => Market[];

const maxPasses = 10;
const maxCheckedAhead = 200;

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

  /**
   * Calls `choose` on the eligible markets, checks its picks against the venue's current prices, and calls it
   * again until every pick is still eligible. Returns the picks with those prices.
   */
  async confirmed(eligible: Selection, choose: Selection): Promise<Market[]> {
    const listed = await this.#scanned();
    const checked = new Set<string>();
    const isChecked = ({ conditionId }: Market): boolean => checked.has(conditionId);
    let candidates = eligible([...listed.values()]);
    for (let pass = 0; ; pass += 1) {
      const picks = choose(candidates);
      if (picks.every(isChecked) || pass === maxPasses) return picks.filter(isChecked);
      // Each pass also checks more of the next candidates, so that many failing picks cost few requests.
      const unchecked = candidates.filter((market) => !isChecked(market));
      const nextInLine = inPlayOrder(unchecked, new Set()).slice(0, Math.min(4 ** pass - 1, maxCheckedAhead));
      const current = await this.current(
        [...new Set([...picks, ...nextInLine])].filter((market) => !isChecked(market)),
      );
      for (const market of current) {
        listed.set(market.conditionId, market);
        checked.add(market.conditionId);
      }
      const ids = new Set(current.map(({ conditionId }) => conditionId));
      candidates = [...candidates.filter(({ conditionId }) => !ids.has(conditionId)), ...eligible(current)];
    }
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
  async current(markets: Market[]): Promise<Market[]> {
    const { setup } = this.context;
    const { stopping } = this.context.lifecycle;
    const listings = await setup.venue.refresh(markets, stopping);
    const current = markets.map((market) => listings.get(market.conditionId) ?? { ...market, open: false });
    const books = await setup.venue.books(current, stopping, true);
    return current.map((market, index) => {
      const bestPrices = bestPricesOf(books[index] ?? []);
      // The listing must agree, because its price is the one that is recorded.
      const hasSellers = market.hasSellers && bestPrices?.length === market.outcomes.length;
      return withCrowdPrices({ ...market, bestPrices, hasSellers });
    });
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
