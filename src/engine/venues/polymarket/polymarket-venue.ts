import { type Check, passedCheck } from "../../../contract/agent.js";
import { messageOf } from "../../../contract/failure.js";
import type { Book, Market } from "../../../contract/market.js";
import type { Http } from "../../base/http/http.js";
import type { ServerTime } from "../../base/http/http-reply.js";
import { fetchBooks, probeBooks } from "../clob.js";
import { withEventTitle } from "../event-title.js";
import { checkExchange, sampleOf, sampleRows } from "../exchange-check.js";
import { fetchPolymarketHistory, probeHistory } from "../history.js";
import type { PricePoint, Resolution, Scan, ScanWindow, Venue } from "../venue.js";
import { closingAtStart } from "../wire.js";
import { listingPath, lookUp, readPage, scanGamma } from "./gamma.js";
import { fetchPayouts, fetchResolutions } from "./resolutions.js";
import { listingSchema } from "./rows.js";

/** Polymarket, read-only: Gamma lists markets, the CLOB has their books and the Data API their history and payouts. */
export class PolymarketVenue implements Venue {
  readonly trading = null;

  constructor(
    private readonly gamma: Http,
    private readonly clob: Http,
    private readonly data: Http,
  ) {}

  check(signal: AbortSignal): Promise<Check> {
    return checkExchange(async () => {
      const page = await readPage(this.gamma, Object.entries({ closed: "false", limit: String(sampleRows) }), signal);
      const sample = sampleOf(this.gamma, listingPath, page.markets, listingSchema);
      const booksWarning = await probeBooks(this.clob, sample, signal);
      // Results can be fetched later but a missed sweep is lost, so an outage of the Data API is only a warning.
      const payoutsWarning = await fetchPayouts(this.data, sample, signal).then(
        () => "",
        (error: unknown) => `; results will be late (${messageOf(error)})`,
      );
      const warnings = booksWarning + (await probeHistory(this, sample, signal)) + payoutsWarning;
      return passedCheck("venue", `Polymarket at ${this.gamma.address}, paper orders${warnings}`);
    });
  }

  time(): ServerTime | null {
    return this.clob.time() ?? this.gamma.time();
  }

  scan(window: ScanWindow, signal: AbortSignal): Promise<Scan> {
    return this.gamma.withScanLimit(signal, (limited) => scanGamma(this.gamma, window, limited));
  }

  async refresh(markets: Market[], signal: AbortSignal): Promise<Map<string, Market>> {
    const pairs = await lookUp(this.gamma, markets, listingSchema, signal);
    // Gamma may leave any field out of a row, so a title or a start that the scan found is kept.
    return new Map(
      pairs.map(([{ eventTitle, startsAtMs }, listed]) => [
        listed.conditionId,
        withEventTitle(closingAtStart(listed, listed.startsAtMs ?? startsAtMs), eventTitle),
      ]),
    );
  }

  async books(markets: Market[], signal: AbortSignal, choosing?: boolean): Promise<Book[][]> {
    const books = await fetchBooks(this.clob, markets, signal, choosing);
    // Both outcomes' books report the same last trade, without saying whose it was.
    return books.map((ofMarket) => ofMarket.map((book) => ({ ...book, lastTradeMicros: null })));
  }

  history(market: Market, outcomeIndex: number, signal: AbortSignal): Promise<PricePoint[]> {
    return fetchPolymarketHistory(this.data, market.tokens[outcomeIndex] ?? "", signal);
  }

  resolutions(markets: Market[], signal: AbortSignal): Promise<Map<string, Resolution>> {
    return fetchResolutions(this.gamma, this.data, markets, signal);
  }
}
