import { type Clock, systemClock } from "../../base/clock.js";

/**
 * A rehearsal's clock. It stands still while agents run, and then moves by the play's full time limit, so that the same
 * seed gives the same times.
 */
export function skippingClock(startMs: number): Clock {
  let nowMs = startMs;
  let lastEndMs = startMs;
  return {
    ...systemClock,
    skips: true,
    nowMs: () => nowMs,
    endOfPlayMs(startedAtMs: number, _tookMs: number, allowanceMs: number): number {
      lastEndMs = Math.max(lastEndMs, startedAtMs + allowanceMs);
      return startedAtMs + allowanceMs;
    },
    skipTo(atMs: number): void {
      nowMs = Math.max(nowMs, atMs, lastEndMs);
    },
  };
}
