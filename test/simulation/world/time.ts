import { setImmediate } from "node:timers/promises";
import type { Clock } from "../../../src/engine/base/clock.js";
import type { Stall } from "../../../src/engine/base/stall-watch.js";

interface Timer {
  dueMs: number;
  fire: () => void;
}

/** Simulated time. The world follows `trueMs`; the engine's wall clock is that plus `wallErrorMs`. */
export class Time {
  wallErrorMs = 0;
  private timers: Timer[] = [];
  private readonly stallLists = new Set<Stall[]>();

  constructor(public trueMs: number) {}

  after(delayMs: number, fire: () => void) {
    const timer = { dueMs: this.trueMs + Math.max(0, delayMs), fire };
    const place = this.timers.findIndex(({ dueMs }) => dueMs > timer.dueMs);
    this.timers.splice(place < 0 ? this.timers.length : place, 0, timer);
    return () => {
      this.timers = this.timers.filter((other) => other !== timer);
    };
  }

  /** The machine stands still: time passes, and no timer fires until it is over. */
  freeze(lengthMs: number, cpuWaitMs = 0) {
    this.trueMs += lengthMs;
    for (const stalls of this.stallLists) stalls.push({ endedAtMs: this.trueMs, lengthMs, cpuWaitMs });
  }

  sleep(delayMs: number) {
    return new Promise<void>((resolve) => this.after(delayMs, resolve));
  }

  /** Fires each timer in turn, letting all that follows from one happen before the next. */
  async advance(spanMs: number) {
    const untilMs = this.trueMs + spanMs;
    await setImmediate();
    for (let next = this.timers[0]; next && next.dueMs <= untilMs; next = this.timers[0]) {
      this.timers.shift();
      this.trueMs = Math.max(this.trueMs, next.dueMs);
      next.fire();
      await setImmediate();
    }
    this.trueMs = Math.max(this.trueMs, untilMs);
  }

  /** The clock of one engine process, whose timers die with it. */
  clockFor(life: { isDead: boolean }): Clock {
    const nowMs = () => this.trueMs + this.wallErrorMs;
    return {
      skips: false,
      nowMs,
      monotonicMs: () => this.trueMs,
      after: (delayMs, callback) => this.after(delayMs, () => life.isDead || callback()),
      watchStalls: () => {
        const stalls: Stall[] = [];
        this.stallLists.add(stalls);
        return { stalls: () => stalls, stop: () => this.stallLists.delete(stalls) };
      },
      endOfPlayMs: (startedAtMs, tookMs) => Math.max(nowMs(), startedAtMs + tookMs),
      skipTo: () => {},
    };
  }
}
