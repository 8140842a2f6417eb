import { uptime } from "node:os";
import { secondMs } from "../../contract/units.js";

/** A time for which the engine did not run, as when it was suspended or its machine froze. */
export interface Stall {
  /** By the monotonic clock. */
  endedAtMs: number;
  lengthMs: number;
}

export interface StallWatch {
  /** The stalls since the watch began, including one that is ending at this moment. */
  stalls(): Stall[];
  stop(): void;
}

const tickMs = 100;
/** A busy engine is often late by less than this, and no agent notices. */
const shortestStallMs = 250;

/** Finds stalls by the lateness of a timer. */
export function watchSystemStalls(): StallWatch {
  const stalls: Stall[] = [];
  let last = readClocks();
  function tick(): Stall[] {
    const now = readClocks();
    // The monotonic clock leaves out a suspend of the whole machine, and the uptime does not.
    const lengthMs = Math.max(now.monotonicMs - last.monotonicMs, now.uptimeMs - last.uptimeMs);
    if (lengthMs >= shortestStallMs) stalls.push({ endedAtMs: now.monotonicMs, lengthMs });
    last = now;
    return stalls;
  }
  const timer = setInterval(tick, tickMs);
  return { stalls: tick, stop: () => clearInterval(timer) };
}

function readClocks(): { monotonicMs: number; uptimeMs: number } {
  return { monotonicMs: performance.now(), uptimeMs: uptime() * secondMs };
}
