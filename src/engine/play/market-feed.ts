import type { Market } from "../../contract/market.js";
import { ruleBookOf } from "../books.js";
import { closingWindow } from "../rules/eligibility.js";
import type { House } from "./house.js";

const maxConfirmations = 10;

/** The venue's markets: a recent scan for choosing, and fresh prices and books for those that are chosen. */
export class MarketFeed {
  #scan: { untilMs: number; markets: Promise<Map<string, Market>> } | null = null;

  constructor(private readonly house: House) {}

  async listed(): Promise<Market[]> {
    return [...(await this.#scanned()).values()];
  }

  /** The next look goes to the venue. */
  forget(): void {
    this.#scan = null;
  }

  /**
   * Lets `choose` pick from the listings, checks its picks against the venue, and lets it pick again until they
   * all hold. Gives every market that was checked, as it is now.
   */
  async confirmed(choose: (markets: Market[]) => Market[]): Promise<Market[]> {
    const markets = await this.#scanned();
    const confirmed = new Map<string, Market>();
    for (let pass = 0; pass < maxConfirmations; pass += 1) {
      const picks = choose([...markets.values()]).filter(({ conditionId }) => !confirmed.has(conditionId));
      if (picks.length === 0) break;
      for (const market of await this.#current(picks)) {
        markets.set(market.conditionId, market);
        confirmed.set(market.conditionId, market);
      }
    }
    return [...confirmed.values()];
  }

  #scanned(): Promise<Map<string, Market>> {
    const untilMs = this.house.nextPollMs();
    if (this.#scan?.untilMs !== untilMs) this.#scan = { untilMs, markets: this.#scanNow() };
    return this.#scan.markets;
  }

  async #scanNow(): Promise<Map<string, Market>> {
    const { house } = this;
    const window = closingWindow(house.clock.nowMs(), ruleBookOf(house).rules);
    const { markets, skipped } = await house.setup.venue.scan(window, house.stopping);
    if (skipped > 0)
      house.log.info({ markets: markets.length, skipped }, "the scan skipped markets that it could not read");
    return new Map(markets.map((market) => [market.conditionId, market]));
  }

  async #current(markets: Market[]): Promise<Market[]> {
    const { setup, stopping } = this.house;
    const listings = await setup.venue.refresh(markets, stopping);
    const current = markets.map((market) => listings.get(market.conditionId) ?? { ...market, open: false });
    const books = await setup.venue.books(current, stopping);
    return current.map((market, index) => ({
      ...market,
      // The listing must agree, because its price is the one that is recorded.
      hasSellers:
        market.hasSellers && market.outcomes.every((_, outcome) => (books[index]?.[outcome]?.asks.length ?? 0) > 0),
    }));
  }
}
