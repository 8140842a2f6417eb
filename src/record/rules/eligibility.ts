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

/** The rules that a market's published close and prices fail. `verify` allows `toleranceMs` on either side of the close. */
export function closeAndPriceFaults(
  { closesAtMs, prices }: Pick<Market, "closesAtMs" | "prices">,
  nowMs: number,
  rules: Rules,
  toleranceMs: number = 0,
): ("too-soon" | "too-far" | "favourite")[] {
  const { closesFromMs, closesUntilMs } = closingWindow(nowMs, rules);
  const faults: ReturnType<typeof closeAndPriceFaults> = [];
  if (closesAtMs < closesFromMs - toleranceMs) faults.push("too-soon");
  if (closesAtMs > closesUntilMs + toleranceMs) faults.push("too-far");
  if (Math.max(...prices) > rules.max_favourite_price) faults.push("favourite");
  return faults;
}

function listingFaults(market: Market, nowMs: number, rules: Rules): IneligibleReason[] {
  const faults: IneligibleReason[] = closeAndPriceFaults(market, nowMs, rules);
  if (!market.open) faults.unshift("closed");
  if (market.isStartInDoubt) faults.push("no-start");
  if (!market.hasSellers) faults.push("no-sellers");
  else if (!hasCrowdPrice(market)) faults.push("no-price");
  return faults;
}
