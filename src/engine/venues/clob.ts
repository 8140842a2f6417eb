// Order books and price history, which both exchanges serve on the same routes.
import { z } from "zod";
import type { Market } from "../../contract/market.js";
import { secondMs } from "../../contract/units.js";
import { bookOf, emptyBook } from "./book.js";
import type { Http } from "./http.js";
import type { Book, PricePoint } from "./venue.js";
import { conditionId, decimal, fullConditionId, inBatches, orNull, price, readable, rowsSchema } from "./wire.js";

/** The exchanges allow 500. Fewer keep each reply quick to parse. */
const tokensPerRequest = 100;

const side = z.array(z.object({ price, size: decimal })).max(10_000);
const bookSchema = z.object({
  market: orNull(conditionId),
  asset_id: z.string(),
  bids: side,
  asks: side,
  last_trade_price: orNull(price),
});
const historySchema = z.object({
  history: z.array(
    z.object({
      t: z
        .number()
        .min(0)
        .max(2 ** 33),
      p: price,
    }),
  ),
});

type BookRow = z.infer<typeof bookSchema>;

/** Unknown tokens are dropped from the answer and its order is not promised, so books are matched by token. */
export async function fetchBooks(http: Http, markets: Market[], signal: AbortSignal): Promise<Book[][]> {
  const tokens = [...new Set(markets.flatMap((market) => market.tokens))];
  const rows = await inBatches(tokens, tokensPerRequest, async (batch) => {
    const call = { path: "books", json: batch.map((token) => ({ token_id: token })), signal };
    const answer = await http.read(call, rowsSchema);
    const asked = readable(answer, bookSchema).filter((row) => batch.includes(row.asset_id));
    // Calling these books empty would leave an agent to forfeit for the exchange's fault.
    if (answer.length > 0 && asked.length === 0)
      throw http.failure(call, "the reply holds none of the books asked for");
    return asked;
  });
  const byToken = new Map(rows.map((row) => [row.asset_id, row]));
  return markets.map((market) =>
    market.tokens.map((token) => {
      const row = byToken.get(token);
      return row && belongsTo(row, market) ? bookOf(row.bids, row.asks, row.last_trade_price) : emptyBook;
    }),
  );
}

export async function fetchHistory(
  http: Http,
  market: Market,
  outcomeIndex: number,
  signal: AbortSignal,
): Promise<PricePoint[]> {
  // `market` takes a token id here, whatever Agentpit's documentation says.
  const query = Object.entries({ market: market.tokens[outcomeIndex] ?? "", interval: "1d", fidelity: "30" });
  const { history } = await http.read({ path: "prices-history", query, signal }, historySchema);
  return history.map(({ t, p }) => ({ atMs: t * secondMs, price: p })).sort((left, right) => left.atMs - right.atMs);
}

function belongsTo(row: BookRow, market: Market): boolean {
  return row.market === null || fullConditionId(row.market) === fullConditionId(market.conditionId);
}
