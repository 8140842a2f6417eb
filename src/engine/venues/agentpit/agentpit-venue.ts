import { type Check, passedCheck } from "../../../contract/agent.js";
import { messageOf } from "../../../contract/failure.js";
import type { Book, Market } from "../../../contract/market.js";
import type { Http } from "../../base/http/http.js";
import type { ServerTime } from "../../base/http/http-reply.js";
import { fetchBooks, probeBooks } from "../clob.js";
import { withEventTitle } from "../event-title.js";
import { checkExchange, sampleOf, sampleRows } from "../exchange-check.js";
import { fetchAgentpitHistory, probeHistory } from "../history.js";
import type { KnownStarts, PricePoint, Resolution, Scan, ScanWindow, Venue } from "../venue.js";
import { closingAtStart, rowsSchema } from "../wire.js";
import { boardWarning, type Game, readBoard } from "./board.js";
import { lookUp } from "./look-up.js";
import { listingSchema, resolutionFrom, stateSchema } from "./rows.js";
import { scanAgentpit } from "./scan.js";
import { ScanStarts } from "./scan-starts.js";
import type { AgentpitTrading } from "./trading.js";

/** The methodology's exchange: paper money, on mirrors of Polymarket's markets. */
export class AgentpitVenue implements Venue {
  constructor(
    private readonly http: Http,
    readonly trading: AgentpitTrading | null,
    private readonly nowMs: () => number,
  ) {}

  check(signal: AbortSignal): Promise<Check> {
    return checkExchange(async () => {
      const query = Object.entries({ active: "true", closed: "false", limit: String(sampleRows) });
      const rows = await this.http.read({ path: "markets", query, signal }, rowsSchema);
      const sample = sampleOf(this.http, "markets", rows, listingSchema);
      const booksWarning = await probeBooks(this.http, sample, signal);
      const historyWarning = await probeHistory(this, sample, signal);
      const failed = await this.trading?.accounts.firstFailedCheck(signal);
      const gamesWarning = await readBoard(this.http, signal).then(
        () => "",
        (error: unknown) => `; ${boardWarning(messageOf(error))}`,
      );
      const orders = this.trading ? "live" : "paper";
      const warnings = booksWarning + historyWarning + gamesWarning;
      return failed ?? passedCheck("venue", `Agentpit at ${this.http.address}, ${orders} orders${warnings}`);
    });
  }

  time(): ServerTime | null {
    return this.http.time();
  }

  scan(window: ScanWindow, signal: AbortSignal, known: KnownStarts): Promise<Scan> {
    const startsOn = (board: Game[] | null): ScanStarts => new ScanStarts(board, known, this.nowMs());
    return this.http.withScanLimit(signal, (limited) => scanAgentpit(this.http, window, startsOn, limited));
  }

  async refresh(markets: Market[], signal: AbortSignal): Promise<Map<string, Market>> {
    const pairs = await lookUp(this.http, markets, listingSchema, signal);
    // A market's own row has no event, category, volume or start, so those are kept from the scan.
    return new Map(
      pairs.map(([{ event, category, tags, volume24h, eventTitle, startsAtMs }, listed]) => [
        listed.conditionId,
        withEventTitle(closingAtStart({ ...listed, event, category, tags, volume24h }, startsAtMs), eventTitle),
      ]),
    );
  }

  async withStarts(
    listings: Market[],
    signal: AbortSignal,
    known: KnownStarts,
  ): Promise<Pick<Scan, "markets" | "starts">> {
    const starts = new ScanStarts(await readBoard(this.http, signal).catch(() => null), known, this.nowMs());
    return { markets: listings.map((listing) => starts.applyTo(listing)), starts: starts.shown };
  }

  books(markets: Market[], signal: AbortSignal, choosing?: boolean): Promise<Book[][]> {
    return fetchBooks(this.http, markets, signal, choosing);
  }

  history(market: Market, outcomeIndex: number, signal: AbortSignal): Promise<PricePoint[]> {
    return fetchAgentpitHistory(this.http, market.tokens[outcomeIndex] ?? "", signal);
  }

  async resolutions(markets: Market[], signal: AbortSignal): Promise<Map<string, Resolution>> {
    const pairs = await lookUp(this.http, markets, stateSchema, signal);
    return new Map(pairs.map(([market, row]) => [market.conditionId, resolutionFrom(row, market)]));
  }
}
