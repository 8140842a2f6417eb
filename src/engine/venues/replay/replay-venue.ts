import { type Check, passedCheck } from "../../../contract/agent.js";
import type { Book, Market } from "../../../contract/market.js";
import { dayMs } from "../../../contract/units.js";
import { emptyBook } from "../book.js";
import type { PricePoint, Resolution, Scan, Venue } from "../venue.js";
import type { ReplayMarket } from "./replay-file.js";

/** Plays recorded markets back against a clock, and never shows anything later than the clock's time. */
export class ReplayVenue implements Venue {
  readonly trading = null;
  private readonly byId: Map<string, ReplayMarket>;

  constructor(
    private readonly markets: ReplayMarket[],
    private readonly nowMs: () => number,
  ) {
    this.byId = new Map(markets.map((replayed) => [replayed.market.conditionId, replayed]));
  }

  async check(): Promise<Check> {
    const nowMs = this.nowMs();
    const warning = this.markets.some((replayed) => isOpenAt(replayed, nowMs)) ? "" : "; all of them have closed";
    return passedCheck("venue", `replaying ${this.markets.length} markets${warning}`);
  }

  time(): null {
    return null;
  }

  async scan(): Promise<Scan> {
    return { markets: listingsAt(this.markets, this.nowMs()), skipped: 0 };
  }

  async refresh(markets: Market[]): Promise<Map<string, Market>> {
    const nowMs = this.nowMs();
    return new Map(this.known(markets).map((replayed) => [replayed.market.conditionId, listingAt(replayed, nowMs)]));
  }

  async books(markets: Market[]): Promise<Book[][]> {
    return markets.map((market) => {
      const [replayed] = this.known([market]);
      return replayed && isOpenAt(replayed, this.nowMs()) ? replayed.books : market.outcomes.map(() => emptyBook);
    });
  }

  closingPrices(conditionId: string): number[] | null {
    return this.byId.get(conditionId)?.closingPricesMicros ?? null;
  }

  /** The file has one price for a market's whole life, so its history is flat. */
  async history(market: Market, outcomeIndex: number): Promise<PricePoint[]> {
    const [replayed] = this.known([market]);
    const price = replayed?.market.prices[outcomeIndex];
    if (!replayed || price === undefined) return [];
    const nowMs = this.nowMs();
    return [...new Set([Math.max(replayed.opensAtMs, nowMs - dayMs), nowMs])].map((atMs) => ({ atMs, price }));
  }

  async resolutions(markets: Market[]): Promise<Map<string, Resolution>> {
    const nowMs = this.nowMs();
    return new Map(this.known(markets).map((replayed) => [replayed.market.conditionId, resolutionAt(replayed, nowMs)]));
  }

  /** The given markets that are in the file and have opened by now. */
  private known(markets: Market[]): ReplayMarket[] {
    const nowMs = this.nowMs();
    return markets.flatMap(({ conditionId }) => this.byId.get(conditionId) ?? []).filter((r) => r.opensAtMs <= nowMs);
  }
}

function listingsAt(markets: ReplayMarket[], nowMs: number): Market[] {
  return markets
    .filter(({ opensAtMs, resolvesAtMs }) => opensAtMs <= nowMs && nowMs < resolvesAtMs)
    .map((replayed) => listingAt(replayed, nowMs));
}

function listingAt(replayed: ReplayMarket, nowMs: number): Market {
  return isOpenAt(replayed, nowMs) ? replayed.market : { ...replayed.market, open: false };
}

function isOpenAt({ closesAtMs, resolvesAtMs }: ReplayMarket, nowMs: number): boolean {
  return nowMs < closesAtMs && nowMs < resolvesAtMs;
}

function resolutionAt(replayed: ReplayMarket, nowMs: number): Resolution {
  if (nowMs < replayed.resolvesAtMs) return { state: isOpenAt(replayed, nowMs) ? "open" : "closed" };
  return { state: "resolved", payoutsMicros: replayed.payoutsMicros, resolvedAtMs: replayed.resolvesAtMs };
}
