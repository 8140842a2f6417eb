import { setImmediate } from "node:timers/promises";
import { messageOf } from "../../../contract/failure.js";
import type { Market } from "../../../contract/market.js";
import type { Http } from "../../base/http/http.js";
import { withEventTitle } from "../event-title.js";
import type { Scan, ScanWindow } from "../venue.js";
import { closesWithin, closingAtStart, readable, rowsSchema } from "../wire.js";
import { type Board, boardWarning, type Game, readBoard } from "./board.js";
import { eventSchema, listingSchema } from "./rows.js";

interface Listing {
  path: string;
  filters: Record<string, string>;
  pageRows: number;
  maxPages: number;
}

/** The game of each open market that has one, by condition id. */
export type Games = ReadonlyMap<string, Game>;

/** Reading a whole page in one turn of the event loop would hold up deadlines. */
const rowsPerTurn = 100;

const activeMarkets: Listing = {
  path: "markets",
  filters: { active: "true", closed: "false" },
  pageRows: 1000,
  maxPages: 200,
};
const events: Listing = { path: "events", filters: { closed: "false" }, pageRows: 100, maxPages: 500 };

/**
 * The open markets whose end date or start is within the window, each with what its event says. A game that the board
 * no longer shows keeps the start that it had in `knownGames`.
 */
export async function scanAgentpit(
  http: Http,
  window: ScanWindow,
  knownGames: Games,
  signal: AbortSignal,
): Promise<Scan & { games: Games }> {
  // New markets push rows down between pages, so one can come twice.
  const found = new Map<string, Market>();
  const games = new Map<string, Game>();
  let sports: { board: Board; warning?: string } | undefined;
  let skipped = 0;
  let read = 0;
  for await (const rows of slices(http, activeMarkets, signal)) {
    // The board is asked for only once the exchange has answered, so that an outage is not waited out twice.
    sports ??= await boardOrWarning(http, signal);
    const { board } = sports;
    const markets = readable(rows, listingSchema);
    read += markets.length;
    skipped += rows.length - markets.length;
    // Older servers ignore the filters, and none has one for dates.
    for (const listed of markets.filter(({ open }) => open)) {
      const { id, conditionId } = listed;
      const game = board.get(conditionId) ?? board.get(id) ?? knownGames.get(conditionId);
      if (game) games.set(conditionId, game);
      const market = asGame(listed, game);
      if (closesWithin(listed, window) || closesWithin(market, window)) found.set(conditionId, market);
    }
  }
  if (skipped > 0 && read === 0) throw http.unreadableListing(activeMarkets.path);
  if (found.size > 0) await addEventFacts(http, found, games, signal);
  return { markets: [...found.values()], skipped, warning: sports?.warning, games };
}

function asGame(market: Market, game: Game | undefined): Market {
  return game ? { ...closingAtStart(market, game.startsAtMs), open: market.open && !game.hasBegun } : market;
}

async function boardOrWarning(http: Http, signal: AbortSignal): Promise<{ board: Board; warning?: string }> {
  try {
    return { board: await readBoard(http, signal) };
  } catch (error) {
    if (signal.aborted) throw error;
    return { board: new Map(), warning: boardWarning(messageOf(error)) };
  }
}

/** No route gives a market's event, so events are read until the event of every market has been found. */
async function addEventFacts(
  http: Http,
  markets: Map<string, Market>,
  games: Games,
  signal: AbortSignal,
): Promise<void> {
  const withoutEvent = new Map(markets);
  for await (const rows of slices(http, events, signal)) {
    for (const { facts, title, conditionIds } of readable(rows, eventSchema)) {
      // The board may name only a game's main market. The rest of its event is about the same game.
      const [game, ...others] = conditionIds.flatMap((conditionId) => games.get(conditionId) ?? []);
      const onlyGame = others.every(({ startsAtMs }) => startsAtMs === game?.startsAtMs) ? game : undefined;
      for (const conditionId of conditionIds) {
        const market = withoutEvent.get(conditionId);
        if (market) markets.set(conditionId, withEventTitle(asGame({ ...market, ...facts }, onlyGame), title));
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
