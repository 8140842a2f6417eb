import type { BestPrices, Book, Market } from "../../contract/market.js";
import { fromMicros, microsPerUnit, toMicros } from "../../contract/units.js";

const maxOutsideBookMicros = 100_000;
const maxSweptAsksMicros = 1_200_000;
const minSweptPricesMicros = 800_000;
const nearCertainMicros = 900_000;
const maxLiftMicros = 50_000;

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

/** The market with the crowd's prices in place of the listed ones, if it has a crowd at all. */
export function withCrowdPrices(market: Market): Market {
  const { prices, bestPrices } = market;
  return bestPrices && hasCrowdPrice(market) ? { ...market, prices: supportedPricesOf(prices, bestPrices) } : market;
}

/**
 * The crowd of a market that is in play already, in micros, or null if its books say too little. It cannot be passed
 * over as a candidate can, and its price has moved most where the listing lags far behind or the favourite has no
 * sellers left. So the books alone will do, and a missing ask is the 1.00 that a share can never exceed.
 */
export function laterCrowdOf(listedPrices: number[], books: Book[]): number[] | null {
  const asks = [{ priceMicros: microsPerUnit, sharesMicros: 0 }];
  const bestPrices = bestPricesOf(books.map((book) => (book.asks.length > 0 ? book : { ...book, asks })));
  if (!bestPrices) return null;
  const prices = supportedPricesOf(listedPrices, bestPrices);
  return isTooWideToSweep({ prices, bestPrices }) ? null : prices.map(toMicros);
}

/** Each listed price that is within its own book, or else that book's midpoint. */
function supportedPricesOf(listedPrices: number[], bestPrices: BestPrices[]): number[] {
  return bestPrices.map(({ bidMicros, askMicros }, index) => {
    const listed = listedPrices[index];
    const isWithin = listed !== undefined && bidMicros <= toMicros(listed) && toMicros(listed) <= askMicros;
    return isWithin ? listed : fromMicros(Math.round((bidMicros + askMicros) / 2));
  });
}

/** Any price fits inside a very wide book, so such a book says too little of what the crowd believes. */
export function isTooWideToSweep({ prices, bestPrices = [] }: Pick<Market, "prices" | "bestPrices">): boolean {
  const asksMicros = bestPrices.reduce((sum, { askMicros }) => sum + askMicros, 0);
  return asksMicros > maxSweptAsksMicros || !addUpToACrowd(prices.map(toMicros));
}

/** Whether prices add up to about 1. Scaling them to 1 must not make a near certainty, as it would of 0.008 and 0.80. */
export function addUpToACrowd(pricesMicros: number[]): boolean {
  const totalMicros = pricesMicros.reduce((sum, price) => sum + price, 0);
  if (totalMicros < minSweptPricesMicros || totalMicros > maxSweptAsksMicros) return false;
  return pricesMicros.every(
    (price) => (price * microsPerUnit) / totalMicros <= Math.max(nearCertainMicros, price + maxLiftMicros),
  );
}
