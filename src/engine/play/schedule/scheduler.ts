import { Refusal } from "../../../contract/failure.js";
import { hourMs, minuteMs } from "../../../contract/units.js";
import { sleep } from "../../base/clock.js";
import type { SerialQueue } from "../../base/serial-queue.js";
import type { JobRunner } from "../../publish/jobs/jobs.js";
import { type EngineFaults, faultRetryMs } from "../health/engine-faults.js";
import type { VenueHealth } from "../health/venue-health.js";
import { settleAll } from "../markets/settlement.js";
import { reconcileOrders } from "../round/orders.js";
import { voidInterruptedRounds, watchVoidStreak } from "../round/voids.js";
import { nextPollMs } from "../service-context.js";
import type { SetupReloader } from "../setup/setup-reloader.js";
import type { SweepContext } from "../sweep/sweep.js";
import { reportMissedSweeps, wrapUpInterruptedSweep } from "../sweep/sweep-upkeep.js";
import { holdsOn, type PlayType } from "./holds.js";
import type { Agenda, Pacing } from "./pacing.js";
import { liftPause, pauseOf } from "./pause.js";
import { type StartContext, startPlays } from "./play-starter.js";
import type { ScheduledPlays } from "./scheduled-plays.js";

export type SchedulerContext = SweepContext &
  StartContext & {
    readonly faults: EngineFaults;
    readonly runJob: JobRunner;
    readonly reloader: SetupReloader;
    readonly scheduledPlays: ScheduledPlays;
    readonly venueHealth: VenueHealth;
    /** Steps and the operator's own starts take turns in it, so that each judges the caps on what the last one did. */
    readonly queue: SerialQueue;
  };

const longestStepMs = 30 * minuteMs;
const playTypes: PlayType[] = ["round", "sweep"];

/** Works out what is due from the store and the clock, so that a restart needs no memory. */
export class Scheduler implements Agenda {
  #polledBeforeMs: number | null = null;
  #recheckedInHour: number | null = null;

  constructor(
    private readonly context: SchedulerContext,
    private readonly pacing: Pacing,
  ) {}

  async run(): Promise<void> {
    const { clock, faults, lifecycle, plays } = this.context;
    const background = this.pacing.background();
    while (!lifecycle.stopping.aborted) {
      const woken = lifecycle.nextWake();
      try {
        await this.#stepWithWatchdog();
        faults.closeIfOver();
        if (!(await this.pacing.wait(this, woken))) break;
      } catch (error) {
        faults.note(error);
        // The poll may be what failed, and the fault is not over until one succeeds.
        this.#polledBeforeMs = null;
        await sleep(clock, faultRetryMs, lifecycle.stopping);
      }
    }
    await Promise.all([plays.allEnded(), background]);
  }

  /** A rehearsal has played and settled everything. */
  isFinished(): boolean {
    const { clock, plays, store, processState } = this.context;
    return clock.nowMs() >= processState().playEndsAtMs && plays.count === 0 && !store.markets.hasUnsettled();
  }

  nextDueMs(): number {
    const { context } = this;
    const nowMs = context.clock.nowMs();
    const state = context.processState();
    const freeAtMs = playTypes.map((play) =>
      Math.max(...holdsOn({ play, by: "schedule" }, context, state).map(({ untilMs }) => untilMs ?? Infinity)),
    );
    const times = [
      ...freeAtMs,
      pauseOf(context.store, nowMs)?.untilMs ?? Infinity,
      state.selfCheck?.retryAtMs ?? Infinity,
      context.store.outbox.nextDueMs(nowMs) ?? Infinity,
    ];
    return Math.min(nextPollMs(context), ...times.filter((atMs) => atMs > nowMs));
  }

  /** Each thing that a step waits for has a limit of its own. This tells the operator if one of them ever fails. */
  async #stepWithWatchdog(): Promise<void> {
    const { clock, faults, queue } = this.context;
    const cancel = clock.after(longestStepMs, () =>
      faults.note(
        new Refusal(`The scheduler has been stuck for ${longestStepMs / minuteMs} minutes. Restart the engine.`),
      ),
    );
    await queue.take(() => this.#step()).finally(cancel);
  }

  async #step(): Promise<void> {
    const { context } = this;
    const { store, clockWatch, selfCheck } = context;
    context.faults.recordPending();
    voidInterruptedRounds(context);
    watchVoidStreak(context);
    // A new, paused home does not contact the venue, because its operator may not have chosen one yet.
    const isPaused = (): boolean => pauseOf(store, context.clock.nowMs()) !== null;
    if (!isPaused() || store.facts.get("venueKind") !== null) await clockWatch.consultVenue();
    const clockVerdict = clockWatch.review();
    if (clockVerdict === "doubted") return;

    if (clockVerdict === "trusted") await wrapUpInterruptedSweep(context);
    await this.#poll();
    if (clockVerdict === "trusted") {
      reportMissedSweeps(context, Math.min(context.clock.nowMs(), context.processState().playEndsAtMs));
      // After that report, which gives the pause as the cause of any day that it covered.
      if (!isPaused()) liftPause(context, "engine");
    }
    await selfCheck.retryIfDue(() => this.#isPlayWanted());
    await startPlays(context, context.scheduledPlays.orders);
    // An outage ends when the venue answers, also while nothing is to be played.
    if (context.venueHealth.awaitsRetry("markets"))
      await context.venueHealth.attempt("markets", () => context.feed.listed());
  }

  /** False under a pause, the budget, or a hold that has no end in sight, for every play. */
  #isPlayWanted(): boolean {
    const { context } = this;
    return playTypes.some((play) =>
      holdsOn({ play, by: "schedule" }, context, context.processState()).every(
        ({ name, untilMs }) => name === "self-check" || (untilMs !== null && name !== "paused" && name !== "budget"),
      ),
    );
  }

  async #poll(): Promise<void> {
    const { context } = this;
    if (nextPollMs(context) === this.#polledBeforeMs) return;
    this.#polledBeforeMs = nextPollMs(context);
    if (this.pacing.reloadsAtPolls) context.reloader.reload();
    // Recent results are three times as many as awaited ones and rarely change, so they are checked hourly.
    const hour = Math.floor(context.clock.nowMs() / hourMs);
    await context.venueHealth.attempt("settlement", async () => {
      await settleAll(context, hour !== this.#recheckedInHour);
      this.#recheckedInHour = hour;
      await reconcileOrders(context);
    });
  }
}
