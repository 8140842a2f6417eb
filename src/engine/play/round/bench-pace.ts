import { secondMs } from "../../../contract/units.js";
import type { Clock } from "../../base/clock.js";

/** An agent that asks the venue no more often than this cannot use up its rate limit for the rivals. */
export const requestGapMs = 2 * secondMs;
const burst = 3;

/** Spaces out one kind of request by one agent: a few may go at once, and then one in each gap. */
export class Pace {
  #refilledAtMs = -Infinity;

  constructor(private readonly clock: Clock) {}

  /** Books the next turn, and says how long there is to wait for it. */
  takeTurnMs(): number {
    const nowMs = this.clock.monotonicMs();
    this.#refilledAtMs = Math.max(this.#refilledAtMs, nowMs) + requestGapMs;
    return Math.max(0, this.#refilledAtMs - nowMs - burst * requestGapMs);
  }
}
