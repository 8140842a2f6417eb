import type { IneligibleReason, Market } from "../../contract/market.js";
import type { Rules } from "../../contract/rules.js";
import { dayMs, minuteMs } from "../../contract/units.js";
import { hasCrowdPrice } from "./crowd-price.js";
import { sensitiveWords } from "./subject.js";

export function closingWindow(nowMs: number, rules: Rules): { closesFromMs: number; closesUntilMs: number } {
  return {
    closesFromMs: nowMs + rules.min_minutes_to_close * minuteMs,
    closesUntilMs: nowMs + rules.max_days_to_close * dayMs,
  };
}

/** The eligibility rules that a market fails, apart from those about past play. Rounds and sweeps share them. */
export function marketFaults(market: Market, nowMs: number, rules: Rules): IneligibleReason[] {
  const faults = listingFaults(market, nowMs, rules);
  return sensitiveWords(market).length > 0 ? [...faults, "subject"] : faults;
}

/** True if `marketFaults` is empty. It skips the slow subject filter where another rule already fails. */
export function isEligible(market: Market, nowMs: number, rules: Rules): boolean {
  return listingFaults(market, nowMs, rules).length === 0 && sensitiveWords(market).length === 0;
}

function listingFaults(market: Market, nowMs: number, rules: Rules): IneligibleReason[] {
  const { closesFromMs, closesUntilMs } = closingWindow(nowMs, rules);
  const favouritePrice = Math.max(...market.prices);
  const faults: IneligibleReason[] = [];
  if (!market.open) faults.push("closed");
  if (market.closesAtMs < closesFromMs) faults.push("too-soon");
  if (market.closesAtMs > closesUntilMs) faults.push("too-far");
  if (market.isStartInDoubt) faults.push("no-start");
  if (favouritePrice > rules.max_favourite_price) faults.push("favourite");
  if (!market.hasSellers) faults.push("no-sellers");
  else if (!hasCrowdPrice(market)) faults.push("no-price");
  return faults;
}
