import type { Book, Level } from "../../contract/market.js";
import { microsPerUnit, toMicros } from "../../contract/units.js";

export interface Quote {
  price: number;
  size: number;
}

export const emptyBook: Book = { bids: [], asks: [], lastTradeMicros: null };

/** The cap on one price level: more shares than any stake can buy, and still an exact integer in millionths. */
export const maxLevelShares = 1_000_000_000;

/** A book with the best level first, whatever order it came in, and without levels that nobody could trade. */
export function bookOf(bids: Quote[], asks: Quote[], lastTrade: number | null): Book {
  return {
    bids: levelsOf(bids).reverse(),
    asks: levelsOf(asks),
    lastTradeMicros: lastTrade ? toMicros(lastTrade) : null,
  };
}

function levelsOf(quotes: Quote[]): Level[] {
  return quotes
    .map(({ price, size }) => ({
      priceMicros: toMicros(price),
      sharesMicros: toMicros(Math.min(size, maxLevelShares)),
    }))
    .filter(({ priceMicros, sharesMicros }) => priceMicros > 0 && priceMicros < microsPerUnit && sharesMicros > 0)
    .sort((left, right) => left.priceMicros - right.priceMicros);
}
