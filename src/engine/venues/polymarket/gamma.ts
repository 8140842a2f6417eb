// Gamma is Polymarket's catalogue of markets.
import * as z from "zod";
import type { Market } from "../../../contract/market.js";
import { isoOf } from "../../../contract/units.js";
import type { Http } from "../../base/http/http.js";
import type { Scan, ScanWindow } from "../venue.js";
import { closesWithin, inBatches, pairUp, readable, rowsSchema } from "../wire.js";
import { listingSchema } from "./rows.js";

export const listingPath = "markets/keyset";
const pageRows = 100;
/** Markets are listed busiest first, so any beyond this many pages would have been played last. */
const maxPages = 100;
const maxPagesOfGames = 50;
const sportsTagId = "1";

const pageSchema = z.object({ markets: rowsSchema, next_cursor: z.string().nullish() });

type Page = z.infer<typeof pageSchema>;

/** The markets whose end date is in the window, and the games that start in it. */
export async function scanGamma(gamma: Http, window: ScanWindow, signal: AbortSignal): Promise<Scan> {
  const [from, until] = [isoOf(window.closesFromMs), isoOf(window.closesUntilMs)];
  // Volumes move between pages, so a market can come twice.
  const found = new Map<string, Market>();
  let skipped = 0;
  for await (const rows of openPages(gamma, { end_date_min: from, end_date_max: until }, maxPages, signal)) {
    const markets = readable(rows, listingSchema);
    skipped += rows.length - markets.length;
    for (const market of markets) found.set(market.conditionId, market);
  }
  if (skipped > 0 && found.size === 0) throw gamma.unreadableListing(listingPath);

  // Markets cannot be listed by a game's start, so sport is also searched on both sides of the window.
  for (const [filter, date] of Object.entries({ end_date_min: until, end_date_max: from })) {
    for await (const rows of openPages(gamma, { tag_id: sportsTagId, [filter]: date }, maxPagesOfGames, signal)) {
      for (const market of readable(rows, listingSchema)) {
        if (closesWithin(market, window)) found.set(market.conditionId, market);
      }
    }
  }
  return { markets: [...found.values()], skipped };
}

/** The pages of a listing of open markets, busiest first. */
async function* openPages(
  gamma: Http,
  filters: Record<string, string>,
  pageLimit: number,
  signal: AbortSignal,
): AsyncGenerator<unknown[]> {
  const first = Object.entries({
    closed: "false",
    ...filters,
    order: "volume24hr",
    ascending: "false",
    limit: String(pageRows),
  });
  const cursors = new Set<string>();
  let query = first;
  while (cursors.size < pageLimit) {
    const { markets: rows, next_cursor: cursor } = await readPage(gamma, query, signal);
    yield rows;
    // A short page is not the last: the server cuts pages to its own limit.
    if (!cursor) return;
    if (cursors.has(cursor))
      throw gamma.failure({ path: listingPath }, "the listing repeats a cursor, so it would never end");
    cursors.add(cursor);
    query = [...first, ["after_cursor", cursor]];
  }
}

/** Finds markets, open or closed. Without `closed=any` a market would vanish on resolving. */
export async function lookUp<T extends { conditionId: string }>(
  gamma: Http,
  markets: Market[],
  schema: z.ZodType<T>,
  signal: AbortSignal,
): Promise<[Market, T][]> {
  const rows = await inBatches(markets, pageRows, async (batch) => {
    const ids = batch.map(({ id }): [string, string] => ["id", id]);
    const page = await readPage(gamma, [["closed", "any"], ["limit", String(pageRows)], ...ids], signal);
    return readable(page.markets, schema);
  });
  return pairUp(markets, rows);
}

/** Reads one page of markets. Gamma lists Polymarket's v2 markets only if the query asks for them. */
export function readPage(gamma: Http, filters: [string, string][], signal: AbortSignal): Promise<Page> {
  const query: [string, string][] = [["version", "v1"], ["version", "v2"], ["include_tag", "true"], ...filters];
  return gamma.read({ path: listingPath, query, signal }, pageSchema);
}
