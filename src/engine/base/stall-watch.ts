import { uptime } from "node:os";
import { secondMs } from "../../contract/units.js";
import { readOrEmpty } from "../../sandbox/read-or-empty.js";

/** A time for which the engine did not run, as when it was suspended or its machine froze. */
export interface Stall {
  /** By the monotonic clock. */
  endedAtMs: number;
  lengthMs: number;
  /** For how much of it the engine was ready to run and had no CPU. */
  cpuWaitMs: number;
}

export interface StallWatch {
  /** The stalls since the watch began, including one that is ending at this moment. */
  stalls(): Stall[];
  stop(): void;
}

const tickMs = 100;
const nsPerMs = 1e6;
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
    const cpuWaitMs = now.cpuWaitMs - last.cpuWaitMs;
    if (lengthMs >= shortestStallMs) stalls.push({ endedAtMs: now.monotonicMs, lengthMs, cpuWaitMs });
    last = now;
    return stalls;
  }
  const timer = setInterval(tick, tickMs);
  return { stalls: tick, stop: () => clearInterval(timer) };
}

function readClocks(): { monotonicMs: number; uptimeMs: number; cpuWaitMs: number } {
  const [, waitedNs = 0] = readOrEmpty("/proc/self/schedstat").split(" ").map(Number);
  return { monotonicMs: performance.now(), uptimeMs: uptime() * secondMs, cpuWaitMs: waitedNs / nsPerMs };
}
