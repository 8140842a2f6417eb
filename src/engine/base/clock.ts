import { type StallWatch, watchSystemStalls } from "./stall-watch.js";

export interface Clock {
  /** True if the clock jumps over waits, as in a rehearsal. */
  readonly skips: boolean;
  /** Scheduled time, for rules and records. */
  nowMs(): number;
  /** Real time that never jumps, for deadlines. */
  monotonicMs(): number;
  /** A timer in real time. Returns a function that cancels it. */
  after(delayMs: number, callback: () => void): () => void;
  watchStalls(): StallWatch;
  /** The scheduled time at which a play ends, given when it began, how long it took and how long it was allowed. */
  endOfPlayMs(startedAtMs: number, tookMs: number, allowanceMs: number): number;
  /** A clock that skips moves to that time, or past the end of every play if that is later. */
  skipTo(atMs: number): void;
}

export const systemClock: Clock = {
  skips: false,
  nowMs: () => Date.now(),
  monotonicMs: () => performance.now(),
  after(delayMs: number, callback: () => void): () => void {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
  watchStalls: watchSystemStalls,
  // If the wall clock jumped meanwhile, the later reading is the safe one: no seal may look older than it is.
  endOfPlayMs: (startedAtMs, tookMs) => Math.max(Date.now(), startedAtMs + Math.floor(tookMs)),
  skipTo: () => {},
};

/** Resolves early if the signal aborts. */
export function sleep(clock: Clock, delayMs: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      cancel();
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const cancel = clock.after(delayMs, wake);
    if (signal.aborted) wake();
    else signal.addEventListener("abort", wake);
  });
}
