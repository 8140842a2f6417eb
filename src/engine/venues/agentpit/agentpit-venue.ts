import { type Check, passedCheck } from "../../../contract/agent.js";
import type { Market } from "../../../contract/market.js";
import { fetchBooks, fetchHistory, probeBooks } from "../clob.js";
import { checkExchange, sampleOf, sampleRows } from "../exchange-check.js";
import type { Http } from "../http.js";
import type { Book, PricePoint, Resolution, Scan, ScanWindow, Venue, VenueTime } from "../venue.js";
import { rowsSchema } from "../wire.js";
import { lookUp } from "./look-up.js";
import { listingSchema, resolutionFrom, stateSchema } from "./rows.js";
import { scanAgentpit } from "./scan.js";
import type { AgentpitTrading } from "./trading.js";

/** The methodology's exchange: paper money, on mirrors of Polymarket's markets. */
export class AgentpitVenue implements Venue {
  constructor(
    private readonly http: Http,
    readonly trading: AgentpitTrading | null,
  ) {}

  check(signal: AbortSignal): Promise<Check> {
    return checkExchange(async () => {
      const query = Object.entries({ active: "true", closed: "false", limit: String(sampleRows) });
      const rows = await this.http.read({ path: "markets", query, signal }, rowsSchema);
      const warning = await probeBooks(this.http, sampleOf(this.http, "markets", rows, listingSchema), signal);
      const failed = await this.trading?.accounts.firstFailedCheck(signal);
      const orders = this.trading ? "live" : "paper";
      return failed ?? passedCheck("venue", `Agentpit at ${this.http.address}, ${orders} orders${warning}`);
    });
  }

  time(): VenueTime | null {
    return this.http.time();
  }

  scan(window: ScanWindow, signal: AbortSignal): Promise<Scan> {
    return this.http.withScanLimit(signal, (limited) => scanAgentpit(this.http, window, limited));
  }

  async refresh(markets: Market[], signal: AbortSignal): Promise<Map<string, Market>> {
    const pairs = await lookUp(this.http, markets, listingSchema, signal);
    // A market's own row has no event, category or volume, so those are kept from the scan.
    return new Map(
      pairs.map(([{ event, category, tags, volume24h }, listed]) => [
        listed.conditionId,
        { ...listed, event, category, tags, volume24h },
      ]),
    );
  }

  books(markets: Market[], signal: AbortSignal, choosing?: boolean): Promise<Book[][]> {
    return fetchBooks(this.http, markets, signal, choosing);
  }

  history(market: Market, outcomeIndex: number, signal: AbortSignal): Promise<PricePoint[]> {
    return fetchHistory(this.http, market, outcomeIndex, signal);
  }

  async resolutions(markets: Market[], signal: AbortSignal): Promise<Map<string, Resolution>> {
    const pairs = await lookUp(this.http, markets, stateSchema, signal);
    return new Map(pairs.map(([market, row]) => [market.conditionId, resolutionFrom(row, market)]));
  }
}
