import { setImmediate } from "node:timers/promises";
import { messageOf } from "../../../contract/failure.js";
import type { Market } from "../../../contract/market.js";
import type { Http } from "../../base/http/http.js";
import { withEventTitle } from "../event-title.js";
import type { Scan, ScanWindow } from "../venue.js";
import { closesWithin, readable, rowsSchema } from "../wire.js";
import { boardWarning, type Game, readBoard } from "./board.js";
import { eventSchema, listingSchema } from "./rows.js";
import type { ScanStarts } from "./scan-starts.js";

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
const events: Listing = { path: "events", filters: { closed: "false" }, pageRows: 100, maxPages: 500 };

/** The open markets whose end date or start is within the window, each with what its event says. */
export async function scanAgentpit(
  http: Http,
  window: ScanWindow,
  startsOn: (board: Game[] | null) => ScanStarts,
  signal: AbortSignal,
): Promise<Scan> {
  // New markets push rows down between pages, so one can come twice.
  const found = new Map<string, Market>();
  let starts: ScanStarts | undefined;
  let warning: string | undefined;
  let skipped = 0;
  let read = 0;
  const withoutBoard = (error: unknown): null => {
    if (signal.aborted) throw error;
    warning = boardWarning(messageOf(error));
    return null;
  };
  for await (const rows of slices(http, activeMarkets, signal)) {
    // The board is asked for only once the exchange has answered, so that an outage is not waited out twice.
    starts ??= startsOn(await readBoard(http, signal).catch(withoutBoard));
    const markets = readable(rows, listingSchema);
    read += markets.length;
    skipped += rows.length - markets.length;
    // Older servers ignore the filters, and none has one for dates.
    for (const listed of markets.filter(({ open }) => open)) {
      const market = starts.applyTo(listed);
      if (closesWithin(listed, window) || closesWithin(market, window)) found.set(market.conditionId, market);
    }
  }
  if (skipped > 0 && read === 0) throw http.unreadableListing(activeMarkets.path);
  if (starts && found.size > 0) await addEventFacts(http, found, starts, signal);
  return { markets: [...found.values()], skipped, warning, starts: starts?.shown };
}

/** No route gives a market's event, so events are read until the event of every market has been found. */
async function addEventFacts(
  http: Http,
  markets: Map<string, Market>,
  starts: ScanStarts,
  signal: AbortSignal,
): Promise<void> {
  const withoutEvent = new Map(markets);
  for await (const rows of slices(http, events, signal)) {
    for (const { facts, title, conditionIds } of readable(rows, eventSchema)) {
      for (const conditionId of conditionIds) {
        const market = withoutEvent.get(conditionId);
        if (market) markets.set(conditionId, starts.applyTo(withEventTitle({ ...market, ...facts }, title)));
        withoutEvent.delete(conditionId);
      }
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
