import { dayMs, isoOf, minuteMs } from "../../contract/units.js";
import { lastPlayMs } from "../books.js";
import type { House } from "./house.js";
import { closeIncident, openIncident } from "./incidents.js";

const toleranceMs = 2 * minuteMs;
const settlingMs = 15 * minuteMs;
const distrustMs = 7 * dayMs;

/** Holds play while the wall clock cannot be believed. */
export class ClockWatch {
  #offsetMs: number;
  #jumpedAtMonotonicMs = -Infinity;
  #doubtedAtMonotonicMs: number;
  #jump = "";

  constructor(private readonly house: House) {
    this.#offsetMs = house.clock.nowMs() - house.clock.monotonicMs();
    // A start long after the last play may be a start on a wrong clock.
    const isLate = !house.clock.skips && house.clock.nowMs() - (lastPlayMs(house) || Infinity) > distrustMs;
    this.#doubtedAtMonotonicMs = isLate ? house.clock.monotonicMs() : -Infinity;
  }

  /** False for a while after a jump, and while the clock is behind the last play. Either is an incident. */
  isSteady(): boolean {
    const { house } = this;
    const { clock } = house;
    if (clock.skips) return true;
    const offsetMs = clock.nowMs() - clock.monotonicMs();
    const jumpMs = offsetMs - this.#offsetMs;
    this.#offsetMs = offsetMs;
    if (Math.abs(jumpMs) > toleranceMs) {
      this.#jumpedAtMonotonicMs = clock.monotonicMs();
      this.#doubtedAtMonotonicMs = clock.monotonicMs();
      this.#jump = `The system clock jumped from ${isoOf(clock.nowMs() - jumpMs)} to ${isoOf(clock.nowMs())}.`;
    }

    const playMs = lastPlayMs(house);
    const isBehind = clock.nowMs() < playMs;
    if (!isBehind && clock.monotonicMs() - this.#jumpedAtMonotonicMs >= settlingMs) {
      closeIncident(house, "clock");
      return true;
    }
    openIncident(house, "clock", {
      cause: "engine",
      title: "The system clock cannot be trusted",
      what: "The machine's clock jumped, so play and settlement waited. Deadlines do not depend on it.",
      fix: "Play goes on once the clock has been steady for 15 minutes, and is past the last round or sweep.",
      evidence: isBehind ? `The system clock is behind the last play, which started at ${isoOf(playMs)}.` : this.#jump,
    });
    return false;
  }

  /** Giving up on a market cannot be undone, so it waits longer for a wrong clock to be put right. */
  isLongSteady(): boolean {
    return this.isSteady() && this.house.clock.monotonicMs() - this.#doubtedAtMonotonicMs >= distrustMs;
  }
}
