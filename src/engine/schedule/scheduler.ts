import { setImmediate } from "node:timers/promises";
import type { Upcoming } from "../../contract/status.js";
import { minuteMs, secondMs } from "../../contract/units.js";
import { reloadSetup } from "../config/reload-setup.js";
import { sleep } from "../core/clock.js";
import type { House } from "../core/context.js";
import { SerialQueue } from "../core/serial-queue.js";
import { SelfChecker } from "../health/self-check.js";
import { settleAll } from "../markets/settlement.js";
import { OutboxWorker } from "../outbox/outbox-worker.js";
import { reconcileOrders } from "../play/round/orders.js";
import { voidInterruptedRounds, watchVoidStreak } from "../play/round/voids.js";
import { reportMissedSweeps, wrapUpInterruptedSweep } from "../play/sweep/sweep-upkeep.js";
import { ScheduledPlays } from "./scheduled-plays.js";

const troubleRetryMs = minuteMs;
/** In a watched rehearsal, long enough to read how a play ended. */
const intervalMs = 4 * secondMs;

export interface ScheduleOptions {
  /** A rehearsal starts nothing from then on. */
  playEndsAtMs: number;
  /** It waits after each play, and stays up when everything has settled. */
  watched: boolean;
}

/** Works out what is due from the store and the clock, so that a restart needs no memory. */
export class Scheduler {
  /** Steps and the operator's own starts take turns, so that each judges the caps on what the last one did. */
  readonly queue: SerialQueue = new SerialQueue();
  readonly selfCheck: SelfChecker;
  readonly outboxWorker: OutboxWorker;
  readonly #batches: ScheduledPlays;
  #nextPollMs: number | null = null;

  constructor(
    private readonly house: House,
    private readonly scheduleOptions: ScheduleOptions,
  ) {
    this.selfCheck = new SelfChecker(house);
    this.outboxWorker = new OutboxWorker(house);
    this.#batches = new ScheduledPlays(house, this.selfCheck);
  }

  async run(): Promise<void> {
    const { house } = this;
    // In a rehearsal errands take their turn in the loop below, so that their times repeat.
    const outbox = house.clock.skips ? null : this.outboxWorker.run();
    while (!house.stopping.aborted) {
      const woken = house.nextWake();
      try {
        await this.queue.take(() => this.#step());
        house.faults.endIfOver();
        if (house.clock.skips) await this.outboxWorker.dispatch();
        if (this.isFinished() && !this.scheduleOptions.watched) break;
        await (house.clock.skips && !house.faults.holdsPlay ? this.#skip(woken) : this.#rest(woken));
      } catch (error) {
        house.faults.note(error);
        // The poll may be what failed, and the trouble is not over until one succeeds.
        this.#nextPollMs = null;
        await sleep(house.clock, troubleRetryMs, house.stopping);
      }
    }
    await Promise.all([house.plays.allEnded(), outbox]);
  }

  isFinished(): boolean {
    const { plays, store } = this.house;
    return this.#isPlayOver() && plays.count === 0 && !store.markets.hasUnsettled();
  }

  outlook(): { nextRound: Upcoming; nextSweep: Upcoming } {
    const why = this.#whyNothingStarts();
    if (why) return { nextRound: { atMs: null, why }, nextSweep: { atMs: null, why } };
    return { nextRound: this.#batches.nextRound(), nextSweep: this.#batches.nextSweep() };
  }

  async #step(): Promise<void> {
    const { house } = this;
    house.faults.record();
    voidInterruptedRounds(house);
    watchVoidStreak(house);
    if (!house.clockWatch.isSteady()) return;
    await wrapUpInterruptedSweep(house);
    await this.#poll();
    reportMissedSweeps(house, Math.min(house.clock.nowMs(), this.scheduleOptions.playEndsAtMs));
    if (this.#whyNothingStarts() || house.store.facts.get("paused")) return house.venueHealth.isUnneeded("markets");
    await this.selfCheck.retryIfDue();
    await this.#batches.startDue();
  }

  async #poll(): Promise<void> {
    const { house } = this;
    if (house.nextPollMs() === this.#nextPollMs) return;
    this.#nextPollMs = house.nextPollMs();
    if (!house.clock.skips) reloadSetup(house);
    if (!house.store.markets.hasUnsettled() && house.store.orders.inDoubt().length === 0)
      return house.venueHealth.isUnneeded("settlement");
    await house.venueHealth.attempt("settlement", async () => {
      await settleAll(house);
      await reconcileOrders(house);
    });
  }

  #rest(woken: AbortSignal): Promise<void> {
    const { clock, pollMs, faults } = this.house;
    const longestMs = faults.evidence ? troubleRetryMs : pollMs;
    return sleep(clock, Math.min(this.#nextDueMs() - clock.nowMs(), longestMs), woken);
  }

  /** A rehearsal's time moves only while nothing runs. It stands while paused, or it would race to the end. */
  async #skip(woken: AbortSignal): Promise<void> {
    const { house } = this;
    if (house.plays.count > 0) {
      await house.plays.allEnded();
      if (this.scheduleOptions.watched) await sleep(house.clock, intervalMs, house.stopping);
    } else if (house.store.facts.get("paused") || this.isFinished()) {
      house.live.changed();
      await sleep(house.clock, house.pollMs, woken);
    } else {
      await this.queue.take(() => {
        if (!woken.aborted) house.clock.skipTo(this.#nextDueMs());
      });
    }
    // Nothing above need have left the event loop, and the socket must be served.
    await setImmediate();
  }

  #nextDueMs(): number {
    const { store, clock } = this.house;
    const nowMs = clock.nowMs();
    const { nextRound, nextSweep } = this.outlook();
    const times = [nextRound.atMs, nextSweep.atMs, this.selfCheck.last?.retryAtMs, store.outbox.nextDueMs(nowMs)];
    const future = times.filter((atMs): atMs is number => typeof atMs === "number" && atMs > nowMs);
    return Math.min(this.house.nextPollMs(), ...future);
  }

  #whyNothingStarts(): string | null {
    const { house } = this;
    if (house.stopping.aborted) return "the engine is stopping";
    if (this.#isPlayOver()) return "the rehearsal's play is over";
    if (house.faults.holdsPlay || house.faults.unrecorded) return "the engine is in trouble";
    return house.store.incidents.openAbout("clock") ? "the system clock cannot be trusted" : null;
  }

  #isPlayOver(): boolean {
    return this.house.clock.nowMs() >= this.scheduleOptions.playEndsAtMs;
  }
}
