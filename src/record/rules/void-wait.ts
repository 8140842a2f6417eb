import { minuteMs } from "../../contract/units.js";

export interface VoidedRound {
  id: number;
  startedAtMs: number;
  voidedAtMs: number;
}

export interface VoidStreak {
  /** How often infrastructure has failed in a row. */
  failures: number;
  /** When the last failure was, or null if there was none. */
  lastAtMs: number | null;
}

/** No round lasts longer, so a void that is dated later than this after its start was dated by a wrong clock. */
const longestRoundMs = 60 * minuteMs;

/** Rounds that ran at the same time, or started within a minute, failed as one. They come oldest first. */
export function voidStreakOf(rounds: readonly VoidedRound[]): VoidStreak {
  let failures = 0;
  let firstStartMs = -Infinity;
  let lastAtMs = -Infinity;
  for (const { startedAtMs, voidedAtMs } of rounds) {
    const overlaps = startedAtMs >= firstStartMs && startedAtMs < Math.max(lastAtMs, firstStartMs + minuteMs);
    if (!overlaps) {
      failures += 1;
      firstStartMs = startedAtMs;
    }
    lastAtMs = Math.max(overlaps ? lastAtMs : -Infinity, Math.min(voidedAtMs, startedAtMs + longestRoundMs));
  }
  return { failures, lastAtMs: failures > 0 ? lastAtMs : null };
}
