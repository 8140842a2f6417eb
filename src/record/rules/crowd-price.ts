import type { BestPrices, Book, Market } from "../../contract/market.js";
import { microsPerUnit, toMicros } from "../../contract/units.js";

const maxOutsideBookMicros = 100_000;
const maxSweptAsksMicros = 1_200_000;

/**
 * Each outcome's best bid and ask, or undefined if an outcome has no sellers. A book with no bids has the one that the
 * other books imply, since selling all the other outcomes is bidding for this one.
 */
export function bestPricesOf(books: Book[]): BestPrices[] | undefined {
  const asks = books.flatMap((book) => book.asks[0]?.priceMicros ?? []);
  if (asks.length === 0 || asks.length < books.length) return undefined;
  const asksMicros = asks.reduce((sum, ask) => sum + ask, 0);
  return asks.map((askMicros, index) => {
    const impliedMicros = Math.min(askMicros, Math.max(0, microsPerUnit - (asksMicros - askMicros)));
    return { bidMicros: books[index]?.bids[0]?.priceMicros ?? impliedMicros, askMicros };
  });
}

/** Whether the listed prices can stand for the crowd: not all are 0, and none is over 10¢ outside its own book. */
export function hasCrowdPrice({ prices, bestPrices = [] }: Market): boolean {
  const isNearBook = ({ bidMicros, askMicros }: BestPrices, index: number): boolean => {
    const priceMicros = toMicros(prices[index] ?? 0);
    return Math.max(bidMicros - priceMicros, priceMicros - askMicros) <= maxOutsideBookMicros;
  };
  return prices.some((price) => price > 0) && bestPrices.every(isNearBook);
}

/** Any price fits inside a very wide book, so such a book says too little of what the crowd believes. */
export function isTooWideToSweep({ bestPrices = [] }: Market): boolean {
  return bestPrices.reduce((sum, { askMicros }) => sum + askMicros, 0) > maxSweptAsksMicros;
}
