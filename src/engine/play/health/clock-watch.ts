import { dayMs, isoOf, minuteMs } from "../../../contract/units.js";
import { futureToleranceMs } from "../../../record/ledger/chain.js";
import { incidentSubjects } from "../../../record/ledger/subjects.js";
import type { ServerTime } from "../../base/http/http-reply.js";
import { lastPlayMs } from "../../store/home-reader.js";
import { closeIncident, openIncident, reportIncident } from "../../store/report-incidents.js";
import { nextPollMs, type ServiceContext } from "../service-context.js";

const jumpToleranceMs = 2 * minuteMs;
const venueToleranceMs = 10 * minuteMs;
const waitAfterJumpMs = 15 * minuteMs;
const leapMs = dayMs;
const longSteadyMs = 7 * dayMs;

/**
 * `behind-play` may as well mean that the last play was misdated, so it holds play but not settlement. `unverified` is
 * a clock that could well be wrong, before the venue has answered. Nothing that depends on the date is recorded by it.
 */
export type ClockVerdict = "trusted" | "unverified" | "behind-play" | "doubted";

/** Decides whether the clock can be believed. While it cannot, the incident `clock` is open, and that holds play. */
export interface ClockWatch {
  /** Judges the clock, and opens or closes the incident. */
  review(): ClockVerdict;
  /** Asks the venue for its time, if that is not known yet or is in dispute. */
  consultVenue(): Promise<void>;
  /** The operator says that the clock is right. */
  accept(): Promise<void>;
  /** True after a week with no doubt about the clock. Giving up on a market needs this, because it cannot be undone. */
  isLongSteady(): boolean;
}

/** For a rehearsal, whose clock is Pitboss's own. */
export const trustingClockWatch: ClockWatch = {
  review: () => "trusted",
  consultVenue: async () => {},
  accept: async () => {},
  isLongSteady: () => true,
};

/** Compares the wall clock with the monotonic clock, the venue's clock and the record. */
export class SystemClockWatch implements ClockWatch {
  /** The wall clock minus the monotonic clock, which changes only when the wall clock jumps. */
  #offsetMs: number;
  #latestMs: number;
  #jump: { atMonotonicMs: number; evidence: string } | null = null;
  #doubtedAtMonotonicMs: number;
  /** The venue's clock minus the monotonic clock. */
  #venueOffset: ServerTime | null = null;
  #consultedBeforeMs: number | null = null;
  #hasVenueAnswered = false;

  constructor(private readonly context: ServiceContext) {
    const { clock } = context;
    this.#offsetMs = clock.nowMs() - clock.monotonicMs();
    this.#latestMs = Math.max(clock.nowMs(), lastPlayMs(context));
    // A start long after the last play may be a start on a wrong clock.
    const isLate = clock.nowMs() - (lastPlayMs(context) || Infinity) > longSteadyMs;
    this.#doubtedAtMonotonicMs = isLate ? clock.monotonicMs() : -Infinity;
  }

  review(): ClockVerdict {
    const { context } = this;
    this.#noteJump();
    this.#noteVenueTime();
    const doubt = this.#skewDoubt() ?? this.#leapDoubt() ?? this.#jumpDoubt();
    const evidence = doubt ?? this.#behindPlayDoubt();
    if (evidence === null) {
      if (this.#awaitsVenue()) return "unverified";
      this.#closeIncident();
      this.#accountForMisdatedLines();
      return "trusted";
    }
    this.#doubtedAtMonotonicMs = context.clock.monotonicMs();
    openIncident(context, incidentSubjects.clock, { code: "clock_untrusted", params: {}, evidence });
    return doubt ? "doubted" : "behind-play";
  }

  async consultVenue(): Promise<void> {
    const { context } = this;
    const isOpenQuestion = !this.#hasVenueAnswered || this.#skewDoubt() !== null;
    if (!isOpenQuestion || this.#consultedBeforeMs === nextPollMs(context)) return;
    this.#consultedBeforeMs = nextPollMs(context);
    const { venue } = context.setup;
    const { ok } = await venue.check(context.lifecycle.stopping);
    if (ok) this.#venueOffset = null;
    this.#hasVenueAnswered ||= ok;
    this.#noteVenueTime(venue.time());
  }

  async accept(): Promise<void> {
    const { context } = this;
    const { store } = context;
    const isInDoubt = (): boolean => {
      this.review();
      return store.incidents.openAbout(incidentSubjects.clock) !== undefined;
    };
    if (!isInDoubt()) return;
    await this.consultVenue();
    if (!isInDoubt()) return;
    context.commit(() => {
      store.facts.set("clockLeapMs", null);
      store.facts.set("acceptedClock", { skewMs: this.#skewMs() ?? 0, lastPlayMs: lastPlayMs(context) });
      context.audit("operator", "accept", "the system clock");
    });
    this.#jump = null;
    this.#closeIncident();
    this.review();
  }

  isLongSteady(): boolean {
    return this.context.clock.monotonicMs() - this.#doubtedAtMonotonicMs >= longSteadyMs;
  }

  /** A clock can run ahead and come back between two reviews. `verify` accepts its dates only beside an incident. */
  #accountForMisdatedLines(): void {
    const { context } = this;
    const { store, clock } = context;
    const latestMs = store.ledger.latestMsAfter(
      store.facts.get("datesAccountedThroughSeq") ?? 0,
      clock.nowMs() + futureToleranceMs,
    );
    if (latestMs === null) return;
    this.#accountedFor(() =>
      reportIncident(context, incidentSubjects.misdatedLines, {
        code: "clock_ran_ahead",
        params: { latest_at_ms: latestMs },
      }),
    );
  }

  #closeIncident(): void {
    const { context } = this;
    if (context.store.incidents.openAbout(incidentSubjects.clock))
      this.#accountedFor(() => closeIncident(context, incidentSubjects.clock));
  }

  /** Commits a change to an incident that accounts for the date of every line so far. */
  #accountedFor(change: () => void): void {
    const { store, commit } = this.context;
    commit(() => {
      change();
      store.facts.set("datesAccountedThroughSeq", store.ledger.head()?.seq ?? 0);
    });
  }

  /** A machine can boot on a wrong clock before its network is up. */
  #awaitsVenue(): boolean {
    if (this.#hasVenueAnswered || this.#venueOffset) return false;
    const { clock, store } = this.context;
    const isLongAfterPlay = clock.nowMs() - (lastPlayMs(this.context) || Infinity) > leapMs;
    return isLongAfterPlay || store.incidents.openAbout(incidentSubjects.clock) !== undefined;
  }

  #noteJump(): void {
    const { clock, store } = this.context;
    const nowMs = clock.nowMs();
    const offsetMs = nowMs - clock.monotonicMs();
    const jumpMs = offsetMs - this.#offsetMs;
    if (Math.abs(jumpMs) > jumpToleranceMs) {
      const evidence = `The system clock jumped from ${isoOf(nowMs - jumpMs)} to ${isoOf(nowMs)}.`;
      this.#jump = { atMonotonicMs: clock.monotonicMs(), evidence };
      // No seal can follow one that is dated ahead, so a leap needs a person.
      if (nowMs - this.#latestMs > leapMs) store.facts.set("clockLeapMs", nowMs - jumpToleranceMs);
    }
    this.#offsetMs = offsetMs;
    this.#latestMs = Math.max(this.#latestMs, nowMs);
  }

  #noteVenueTime(time: ServerTime | null = this.context.setup.venue.time()): void {
    const monotonicMs = this.context.clock.monotonicMs();
    if (time) this.#venueOffset = { earliestMs: time.earliestMs - monotonicMs, latestMs: time.latestMs - monotonicMs };
  }

  /** How far the wall clock is ahead of the venue's, or null if the venue has not said. */
  #skewMs(): number | null {
    if (!this.#venueOffset) return null;
    const { clock } = this.context;
    const offsetMs = clock.nowMs() - clock.monotonicMs();
    return offsetMs - Math.min(Math.max(offsetMs, this.#venueOffset.earliestMs), this.#venueOffset.latestMs);
  }

  #skewDoubt(): string | null {
    const { facts } = this.context.store;
    const skewMs = this.#skewMs();
    if (skewMs === null) return null;
    const accepted = facts.get("acceptedClock");
    if (Math.abs(skewMs) <= venueToleranceMs) {
      // The operator accepted one gap, and not the same gap when it comes back.
      if (accepted?.skewMs) facts.set("acceptedClock", { ...accepted, skewMs: 0 });
      return null;
    }
    if (Math.abs(skewMs - (accepted?.skewMs ?? 0)) <= venueToleranceMs) return null;
    const gap = `${Math.round(Math.abs(skewMs) / minuteMs)} minutes ${skewMs > 0 ? "ahead of" : "behind"}`;
    return `The system clock is ${gap} the exchange's. Set it right, or if it is right, run \`pitboss resume\`.`;
  }

  #leapDoubt(): string | null {
    const { clock, store } = this.context;
    const leaptToMs = store.facts.get("clockLeapMs");
    if (leaptToMs === null) return null;
    if (clock.nowMs() >= leaptToMs) {
      return `The system clock leapt ahead by over a day. If it is right at ${isoOf(leaptToMs + jumpToleranceMs)}, run \`pitboss resume\`.`;
    }
    store.facts.set("clockLeapMs", null);
    this.#latestMs = clock.nowMs();
    return null;
  }

  #jumpDoubt(): string | null {
    const jump = this.#jump;
    return jump && this.context.clock.monotonicMs() - jump.atMonotonicMs < waitAfterJumpMs ? jump.evidence : null;
  }

  #behindPlayDoubt(): string | null {
    const { context } = this;
    const playMs = lastPlayMs(context);
    const behindMs = playMs - context.clock.nowMs();
    if (behindMs <= 0 || context.store.facts.get("acceptedClock")?.lastPlayMs === playMs) return null;
    return `The system clock is behind the last play, which started at ${isoOf(playMs)}. If the clock is right, run \`pitboss resume\`.`;
  }
}
