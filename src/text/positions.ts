// Open bets at the venue's latest prices.
import { gainOf, type OpenPositions, type Positions } from "../contract/positions.js";
import type { Bet } from "../contract/records.js";
import { formatCents, formatCount, formatDuration, formatMoney, formatProfit, noFigure } from "./format.js";
import { phrases } from "./phrases.js";
import { formatAveragePrice } from "./rounds.js";

export const positionHeads = {
  bets: "Bets",
  value: "Worth now",
  gain: "Gain",
  unpriced: "Unpriced",
  all: "All",
} as const;

export const noPriceWords = "no price";

export const valuationWords = "Worth is shares at the listed price. No score uses it.";

export function formatValue(micros: number | null | undefined): string {
  return micros === null || micros === undefined ? noFigure : formatMoney(micros);
}

export function formatGain(micros: number | null): string {
  return micros === null ? noFigure : formatProfit(micros);
}

/** What a share cost, and its price now: `22¢ → 5¢`. */
export function priceMoveWords(bet: Bet): string {
  const { valueNowMicros = null, sharesMicros } = bet;
  return `${formatAveragePrice(bet)} → ${valueNowMicros === null ? "?" : formatCents(valueNowMicros / sharesMicros)}`;
}

/** `worth 22.73 (-77.27) at 5¢`. */
export function worthWords(bet: Bet): string {
  const { valueNowMicros = null, sharesMicros } = bet;
  if (valueNowMicros === null) return `${noPriceWords} yet`;
  return `worth ${formatMoney(valueNowMicros)} (${formatGain(gainOf(bet))}) at ${formatCents(valueNowMicros / sharesMicros)}`;
}

export function priceAgeWords(seenAtMs: number, nowMs: number): string {
  return `${formatDuration(nowMs - seenAtMs)} old`;
}

/** `3 open bets cost 300.00 · worth 68.18 (-231.82) · prices up to 4m old`. */
export function openPositionsWords({ all, oldestPriceAtMs }: OpenPositions, nowMs: number): string {
  return phrases(
    `${formatCount(all.bets, "open bet")} cost ${formatMoney(all.costMicros)}`,
    totalWorthWords(all),
    oldestPriceAtMs !== null && `prices up to ${priceAgeWords(oldestPriceAtMs, nowMs)}`,
  );
}

function totalWorthWords({ bets, unpriced, valueMicros, gainMicros }: Positions): string {
  if (valueMicros === null) return `${noPriceWords} is known yet`;
  const worth = `worth ${formatMoney(valueMicros)} (${formatGain(gainMicros)})`;
  return unpriced === 0 ? worth : `the ${bets - unpriced} with a price: ${worth}`;
}
