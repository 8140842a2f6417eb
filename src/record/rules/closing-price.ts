import type { Closing } from "../../contract/market.js";
import { hourMs } from "../../contract/units.js";

/** How long before a market's close its closing prices may have been seen. */
export const closingWindowMs = hourMs;

/**
 * Whether prices were seen in time to be the closing ones. `playedAtMs` is the later of the market's seal and its
 * round's start: an earlier price is one that the agents could have copied.
 */
export function isTimelyClosing({ seenAtMs, closedAtMs }: Closing, playedAtMs: number): boolean {
  return seenAtMs >= Math.max(playedAtMs, closedAtMs - closingWindowMs) && seenAtMs <= closedAtMs;
}
