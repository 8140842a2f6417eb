// Order books, which both exchanges serve on the same route.

import * as z from "zod";
import type { Book, Market } from "../../contract/market.js";
import type { Http } from "../base/http/http.js";
import { limitPassed } from "../base/http/http-reply.js";
import { bookOf, emptyBook } from "./book.js";
import { conditionId, decimal, fullConditionId, inBatches, orNull, price, rowsOf, rowsSchema } from "./wire.js";

const path = "books";
/** The exchanges allow 500 tokens in a request. Fewer keep each reply quick to parse. */
const tokensPerRequest = 100;

const side = rowsOf(z.object({ price, size: decimal }));
const bookSchema = z.object({
  market: orNull(conditionId),
  asset_id: z.string(),
  bids: side,
  asks: side,
  last_trade_price: orNull(price),
});
const tokenSchema = bookSchema.pick({ asset_id: true });

type BookRow = z.infer<typeof bookSchema>;

/** Why a book is of no use, in words that follow "the book". */
type Fault = string;
const unreadable: Fault = "cannot be read";
const isFault = (book: unknown): book is Fault => typeof book === "string";

/** See `Venue.books`. */
export async function fetchBooks(
  http: Http,
  markets: Market[],
  signal: AbortSignal,
  choosing = markets.length > 1,
): Promise<Book[][]> {
  const books = await readBooks(http, markets, signal);
  const fault = books.find(isFault);
  // If an unreadable book were treated as empty in a round, an agent would forfeit for the exchange's fault.
  if (!choosing && fault) throw http.failure({ path }, `the market's book ${fault}`);
  return markets.map((market, index) => {
    const own = books[index];
    return Array.isArray(own) ? own : market.tokens.map(() => emptyBook);
  });
}

/**
 * Tries the sample's books, and throws if none can be read: one unreadable book is not an outage.
 * Returns a warning to end the check's detail with, which is empty if a book with orders was seen.
 */
export async function probeBooks(http: Http, sample: Market[], signal: AbortSignal): Promise<string> {
  if (sample.length === 0) return "; it lists no markets, so nothing else was tried";
  const books = await readBooks(http, sample, signal);
  if (books.every(isFault)) throw http.failure({ path }, `no market's book can be read (the first ${books[0]})`);
  const hasOrders = books.flat().some((book) => !isFault(book) && book.bids.length + book.asks.length > 0);
  return hasOrders ? "" : "; every order book that was tried is empty";
}

/**
 * Each market's books, or the fault of an unreadable one. Books are matched by token, because the exchange
 * leaves out unknown tokens and may answer in any order.
 */
async function readBooks(http: Http, markets: Market[], signal: AbortSignal): Promise<(Book[] | Fault)[]> {
  const tokens = [...new Set(markets.flatMap((market) => market.tokens))];
  const rows = await inBatches(tokens, tokensPerRequest, async (batch) => {
    const answer = await http.read({ path, json: batch.map((token) => ({ token_id: token })), signal }, rowsSchema);
    const named = answer.flatMap((row): [string, BookRow | Fault][] => {
      const token = tokenSchema.safeParse(row).data?.asset_id;
      if (token === undefined || !batch.includes(token)) return [];
      const book = bookSchema.safeParse(row);
      return [[token, book.success ? book.data : (limitPassed(book.error) ?? unreadable)]];
    });
    if (answer.length > 0 && named.length === 0) {
      throw http.failure({ path }, "the reply holds none of the books asked for");
    }
    return named;
  });
  const byToken = new Map(rows);
  return markets.map((market) => {
    const books = market.tokens.map((token) => {
      const row = byToken.get(token);
      if (row === undefined) return emptyBook;
      if (isFault(row)) return row;
      return belongsTo(row, market) ? bookOf(row.bids, row.asks, row.last_trade_price) : unreadable;
    });
    return books.find(isFault) ?? books.filter((book) => typeof book === "object");
  });
}

function belongsTo(row: BookRow, market: Market): boolean {
  return row.market === null || fullConditionId(row.market) === fullConditionId(market.conditionId);
}
