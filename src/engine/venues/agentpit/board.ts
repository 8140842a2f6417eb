// The sports board, which is the only place where Agentpit says when a game starts.
import * as z from "zod";
import type { Http } from "../../base/http/http.js";
import { orNull, rowsOf, unixTimeMs } from "../wire.js";

const gameSchema = z.object({
  /** The slug of the game's event. */
  slug: z.string().min(1).max(500),
  startTime: orNull(unixTimeMs),
  status: z.string(),
  /** An earlier revision of the exchange names no market. */
  outcomes: rowsOf(z.object({ market: orNull(z.int().transform(String)) })),
});
const boardSchema = z.object({ sports: z.object({ games: rowsOf(gameSchema) }) });

export type Game = z.infer<typeof gameSchema>;

export async function readBoard(http: Http, signal: AbortSignal): Promise<Game[]> {
  return (await http.read({ path: "markets/board", query: [["tab", "sports"]], signal }, boardSchema)).sports.games;
}

/** What the operator is told when `readBoard` fails. */
export function boardWarning(reason: string): string {
  return `the sports board cannot be read, so no game is chosen (${reason})`;
}
