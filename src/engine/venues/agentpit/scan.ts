import { setImmediate } from "node:timers/promises";
import type { Market } from "../../../contract/market.js";
import type { Http } from "../http.js";
import type { Scan, ScanWindow } from "../venue.js";
import { readable, rowsSchema } from "../wire.js";
import { eventSchema, listingSchema } from "./rows.js";

interface Listing {
  path: string;
  filters: Record<string, string>;
  pageRows: number;
  maxPages: number;
}

/** Reading a whole page in one turn of the event loop would hold up deadlines. */
const rowsPerTurn = 100;

const activeMarkets: Listing = {
  path: "markets",
  filters: { active: "true", closed: "false" },
  pageRows: 1000,
  maxPages: 200,
};
const events: Listing = { path: "events", filters: {}, pageRows: 100, maxPages: 500 };

/** The open markets that close within the window, each with the category and volume of its event. */
export async function scanAgentpit(http: Http, window: ScanWindow, signal: AbortSignal): Promise<Scan> {
  // New markets push rows down between pages, so one can come twice.
  const found = new Map<string, Market>();
  let skipped = 0;
  let read = 0;
  for await (const rows of slices(http, activeMarkets, signal)) {
    const markets = readable(rows, listingSchema);
    read += markets.length;
    skipped += rows.length - markets.length;
    // Older servers ignore the filters, and none has one for dates.
    for (const market of markets) {
      const inWindow = market.closesAtMs >= window.closesFromMs && market.closesAtMs <= window.closesUntilMs;
      if (market.open && inWindow) found.set(market.conditionId, market);
    }
  }
  if (skipped > 0 && read === 0) throw http.unreadableListing(activeMarkets.path);
  if (found.size > 0) await addEventFacts(http, found, signal);
  return { markets: [...found.values()], skipped };
}

/** No route gives a market's event, so events are read until the event of every market has been found. */
async function addEventFacts(http: Http, markets: Map<string, Market>, signal: AbortSignal): Promise<void> {
  const withoutEvent = new Map(markets);
  for await (const rows of slices(http, events, signal)) {
    for (const { conditionId, facts } of readable(rows, eventSchema).flat()) {
      const market = withoutEvent.get(conditionId);
      if (market) markets.set(conditionId, { ...market, ...facts });
      withoutEvent.delete(conditionId);
    }
    if (withoutEvent.size === 0) return;
  }
}

async function* slices(http: Http, listing: Listing, signal: AbortSignal): AsyncGenerator<unknown[]> {
  const { path, filters, pageRows, maxPages } = listing;
  for (let page = 0; page < maxPages; page += 1) {
    const query = Object.entries({ ...filters, limit: String(pageRows), offset: String(page * pageRows) });
    const rows = await http.read({ path, query, signal }, rowsSchema);
    for (let start = 0; start < rows.length; start += rowsPerTurn) {
      await setImmediate();
      yield rows.slice(start, start + rowsPerTurn);
    }
    if (rows.length < pageRows) return;
  }
}
