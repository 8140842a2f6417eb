import { isDeepStrictEqual } from "node:util";
import { InfrastructureError, messageOf } from "../../../contract/failure.js";
import type { Market } from "../../../contract/market.js";
import { toMicros } from "../../../contract/units.js";
import { closingWindowMs } from "../../../record/rules/closing-price.js";
import { laterCrowdOf } from "../../../record/rules/crowd-price.js";
import { SerialQueue } from "../../base/serial-queue.js";
import type { Venue } from "../../venues/venue.js";
import { recordClosings } from "./closing.js";
import type { SettlementContext } from "./settlement.js";

/** Longer than the window, because a venue may say only afterwards that a game had begun. */
const keepCrowdsForMs = 2 * closingWindowMs;

/** Follows the prices of played markets until their results: for what bets are worth now, and for closing prices. */
export class PriceWatch {
  readonly #queue = new SerialQueue();
  #polling: Promise<void> | null = null;
  #isFailing = false;

  constructor(private readonly context: SettlementContext) {}

  /** Starts a look that nothing waits for, unless the last is still under way. */
  async poll(): Promise<void> {
    const { store, rehearsal, faults } = this.context;
    // A rehearsal does wait, so that a seed gives the same ledger. Its prices never move, so each is asked for once.
    if (rehearsal) return this.#look(store.markets.neverListed());
    this.#polling ??= this.look()
      .catch((error: unknown) => faults.note(error))
      .finally(() => {
        this.#polling = null;
      });
  }

  async ended(): Promise<void> {
    await this.#polling;
  }

  /** A venue's failure is only logged: the poll for results reports an outage. */
  look(): Promise<void> {
    const { store, log, lifecycle } = this.context;
    return this.#queue.take(async () => {
      try {
        await this.#look(store.markets.unsettled());
        this.#isFailing = false;
      } catch (error) {
        if (lifecycle.stopping.aborted) return;
        if (!(error instanceof InfrastructureError)) throw error;
        if (!this.#isFailing) log.warn({ reason: messageOf(error) }, "present prices cannot be read");
        this.#isFailing = true;
      }
    });
  }

  async #look(markets: Market[]): Promise<void> {
    const { context } = this;
    const { store, clock } = context;
    const { venue } = context.setup;
    if (!this.#isClockTrusted()) return;
    const seenAtMs = clock.nowMs();
    const listings = markets.length > 0 ? await this.#listingsOf(markets, venue, seenAtMs) : [];
    if (!this.#isClockTrusted()) return;
    this.#keepEach(listings, (listing) => {
      const seen = hasListedPrice(listing) ? { pricesMicros: listing.prices.map(toMicros), seenAtMs } : null;
      store.prices.keepListed(listing.conditionId, seen, listing.closesAtMs);
    });
    // Only now, when it is known which starts have moved.
    recordClosings(context, store.prices.closedBy(seenAtMs));
    if (!venue.closingPrices) await this.#keepCrowds(listings, venue, seenAtMs);
  }

  /** The present listings, each with the close that counts for its closing prices. */
  async #listingsOf(markets: Market[], venue: Venue, seenAtMs: number): Promise<Market[]> {
    const { store, lifecycle } = this.context;
    const refreshed = await venue.refresh(markets, lifecycle.stopping);
    const moved = await venue.withStarts?.([...refreshed.values()], lifecycle.stopping, store.gameStarts);
    if (moved?.starts) store.gameStarts.keep(moved.starts);
    for (const listing of moved?.markets ?? []) refreshed.set(listing.conditionId, listing);

    return markets.flatMap((played) => {
      const listing = refreshed.get(played.conditionId);
      if (!listing || !isDeepStrictEqual(listing.outcomes, played.outcomes)) return [];
      // Only a game's start can put the close off. A later end date may be that of a game whose start is not known.
      const dueMs = listing.startsAtMs ?? Math.min(listing.closesAtMs, played.closesAtMs);
      // A market that only takes no orders for now may open again.
      const hasClosed = !listing.open && store.markets.state(played.conditionId) !== "open";
      if (!hasClosed) return { ...listing, closesAtMs: dueMs };
      // An early close is dated by the first look that found it.
      const knownMs = store.prices.closesAtMs(played.conditionId) ?? dueMs;
      return { ...listing, closesAtMs: Math.min(dueMs, knownMs, seenAtMs) };
    });
  }

  /** Every open market's books are read at each look, since any of them may close early. */
  async #keepCrowds(listings: Market[], venue: Venue, seenAtMs: number): Promise<void> {
    const { store, clock, lifecycle } = this.context;
    const isOpen = ({ open, closesAtMs }: Market): boolean => open && clock.nowMs() < closesAtMs;
    const open = listings.filter(isOpen);
    if (open.length === 0) return;
    const books = await venue.books(open, lifecycle.stopping, true);
    if (!this.#isClockTrusted()) return;
    store.withoutFlush(() => store.prices.keepOnlyCrowdsBetween(seenAtMs - keepCrowdsForMs, seenAtMs));
    this.#keepEach(open, (market, index) => {
      // A slow reply may be from after the close.
      const pricesMicros = isOpen(market) && laterCrowdOf(market.prices, books[index] ?? []);
      if (pricesMicros) store.prices.keepCrowd(market.conditionId, { pricesMicros, seenAtMs });
    });
  }

  /** Not a commit, which would wait for the disk and wake the scheduler. */
  #keepEach(markets: Market[], keep: (market: Market, index: number) => void): void {
    const { store } = this.context;
    if (markets.length > 0) store.withoutFlush(() => store.transaction(() => markets.forEach(keep)));
  }

  #isClockTrusted(): boolean {
    return this.context.clockWatch.review() === "trusted";
  }
}

/** An exchange that knows no price lists zeros, or halves with no book behind them. */
function hasListedPrice({ prices, hasSellers }: Market): boolean {
  return prices.some((price) => price > 0) && (hasSellers || prices.some((price) => price !== 0.5));
}
