// The sports board, which is the only place where Agentpit says when a game starts.
import * as z from "zod";
import type { Http } from "../../base/http/http.js";
import { timeMs, unixTimeMs } from "../wire.js";

export interface Game {
  startsAtMs: number;
  /** The board says so, whatever its start time. */
  hasBegun: boolean;
}

/** Games by the id or condition id of each of their markets. */
export type Board = Map<string, Game>;

const path = "markets/board";
const maxDepth = 12;
const startSchema = z.union([
  timeMs,
  unixTimeMs,
  z
    .int()
    .positive()
    .lt(2 ** 43),
]);
const begunStatus = /^(live|in[ _-]?(play|progress)|started|final|finished|ended|completed?|settled|resolved)$/i;
const marketKey = /(^markets?|(market|condition)_?ids?)$/i;

export async function readBoard(http: Http, signal: AbortSignal): Promise<Board> {
  const schema = z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())]);
  const reply = await http.read({ path, query: [["tab", "sports"]], signal }, schema);
  const board: Board = new Map();
  let hasRows = false;

  // A game's fields are known but the layout around them is not, so any object with a `startTime` is a game.
  function visit(value: unknown, game: Game | null, namesMarket: boolean, depth: number): void {
    if (typeof value === "string" || typeof value === "number") {
      if (game && namesMarket) board.set(String(value).toLowerCase(), game);
    } else if (Array.isArray(value) && depth < maxDepth) {
      hasRows ||= value.some((row) => typeof row === "object");
      for (const row of value) visit(row, game, namesMarket, depth + 1);
    } else if (typeof value === "object" && value !== null && depth < maxDepth) {
      const own = gameOf(value) ?? game;
      for (const [key, field] of Object.entries(value))
        visit(field, own, marketKey.test(key) || (namesMarket && key === "id"), depth + 1);
    }
  }

  visit(reply, null, false, 0);
  if (hasRows && board.size === 0) throw http.failure({ path }, "none of the listed games can be read");
  return board;
}

/** What the operator is told when `readBoard` fails. */
export function boardWarning(reason: string): string {
  return `the sports board cannot be read, so a game may be played after its start (${reason})`;
}

function gameOf({ startTime, status }: { startTime?: unknown; status?: unknown }): Game | null {
  const startsAtMs = startTime === undefined ? undefined : startSchema.safeParse(startTime).data;
  if (startsAtMs === undefined) return null;
  return { startsAtMs, hasBegun: typeof status === "string" && begunStatus.test(status) };
}
