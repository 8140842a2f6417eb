import { dayMs, isoOf, minuteMs } from "../../contract/units.js";
import type { House } from "../core/context.js";
import { lastPlayMs } from "../core/home-reader.js";
import { closeIncident, openIncident } from "../core/incidents.js";

const toleranceMs = 2 * minuteMs;
const settlingMs = 15 * minuteMs;
const leapMs = dayMs;
const distrustMs = 7 * dayMs;

const wording = {
  cause: "engine",
  title: "The system clock cannot be trusted",
  what: "The machine's clock jumped, so play and settlement waited. Deadlines do not depend on it.",
  fix: "Play goes on once the clock is steady and past the last round or sweep.",
} as const;

/** Holds play while the wall clock cannot be believed. */
export class ClockWatch {
  #offsetMs: number;
  #jumpedAtMonotonicMs = -Infinity;
  #doubtedAtMonotonicMs: number;
  #latestMs: number;
  #jump = "";

  constructor(private readonly house: House) {
    this.#offsetMs = house.clock.nowMs() - house.clock.monotonicMs();
    this.#latestMs = Math.max(house.clock.nowMs(), lastPlayMs(house));
    // A start long after the last play may be a start on a wrong clock.
    const isLate = !house.clock.skips && house.clock.nowMs() - (lastPlayMs(house) || Infinity) > distrustMs;
    this.#doubtedAtMonotonicMs = isLate ? house.clock.monotonicMs() : -Infinity;
  }

  /** False, with an incident, while there is reason to doubt it. */
  isSteady(): boolean {
    const { house } = this;
    const { clock } = house;
    if (clock.skips) return true;
    const offsetMs = clock.nowMs() - clock.monotonicMs();
    const jumpMs = offsetMs - this.#offsetMs;
    if (Math.abs(jumpMs) > toleranceMs) {
      this.#jumpedAtMonotonicMs = clock.monotonicMs();
      this.#doubtedAtMonotonicMs = clock.monotonicMs();
      this.#jump = `The system clock jumped from ${isoOf(clock.nowMs() - jumpMs)} to ${isoOf(clock.nowMs())}.`;
      // A seal that is dated ahead could never be followed by an earlier one, so a leap needs a person.
      if (clock.nowMs() - this.#latestMs > leapMs) house.store.facts.set("clockLeapMs", clock.nowMs() - toleranceMs);
    }
    this.#offsetMs = offsetMs;
    this.#latestMs = Math.max(this.#latestMs, clock.nowMs());

    const doubt = this.#doubt();
    if (!doubt) closeIncident(house, "clock");
    else openIncident(house, "clock", { ...wording, evidence: doubt });
    return !doubt;
  }

  /** The operator says that a leap was real, as after a long suspension. */
  vouch(): void {
    const { house } = this;
    this.isSteady();
    if (house.store.facts.get("clockLeapMs") === null) return;
    house.commit(() => {
      house.store.facts.set("clockLeapMs", null);
      house.audit("operator", "accept", "the system clock");
    });
  }

  /** Giving up on a market cannot be undone, so it waits longer for a wrong clock to be put right. */
  isLongSteady(): boolean {
    return this.isSteady() && this.house.clock.monotonicMs() - this.#doubtedAtMonotonicMs >= distrustMs;
  }

  #doubt(): string | null {
    const { house } = this;
    const { clock, store } = house;
    const leaptToMs = store.facts.get("clockLeapMs");
    if (leaptToMs !== null && clock.nowMs() >= leaptToMs) {
      return `The system clock leapt ahead by over a day. If it is right at ${isoOf(leaptToMs + toleranceMs)}, run \`pitboss resume\`.`;
    }
    if (leaptToMs !== null) {
      store.facts.set("clockLeapMs", null);
      this.#latestMs = clock.nowMs();
    }
    const playMs = lastPlayMs(house);
    if (clock.nowMs() < playMs) return `The system clock is behind the last play, which started at ${isoOf(playMs)}.`;
    return clock.monotonicMs() - this.#jumpedAtMonotonicMs < settlingMs ? this.#jump : null;
  }
}
