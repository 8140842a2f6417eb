import { Refusal } from "../../../contract/failure.js";
import { hourMs, minuteMs } from "../../../contract/units.js";
import { sleep } from "../../base/clock.js";
import { faultRetryMs } from "../health/engine-faults.js";
import type { PriceWatch } from "../markets/price-watch.js";
import { settleAll } from "../markets/settlement.js";
import type { OutboxWorker } from "../outbox/outbox-worker.js";
import { reconcileOrders } from "../round/orders.js";
import { voidInterruptedRounds, watchVoidStreak } from "../round/voids.js";
import { nextPollMs } from "../service-context.js";
import type { SetupReloader } from "../setup/setup-reloader.js";
import { wrapUpInterruptedSweep } from "../sweep/interrupted-sweep.js";
import { reportMissedSweeps } from "../sweep/sweep-upkeep.js";
import { holdsOn, playTypes } from "./holds.js";
import { waitForNextStep } from "./pacing.js";
import { liftPause, pauseOf } from "./pause.js";
import { type StartContext, startPlays } from "./play-starter.js";
import type { ScheduledPlays } from "./scheduled-plays.js";

/** Every part of an engine. */
export interface SchedulerContext extends StartContext {
  readonly reloader: SetupReloader;
  readonly scheduledPlays: ScheduledPlays;
  readonly priceWatch: PriceWatch;
  readonly outboxWorker: OutboxWorker;
}

const longestStepMs = 30 * minuteMs;

/** Works out what is due from the store and the clock, so that a restart needs no memory. */
export class Scheduler {
  #polledBeforeMs: number | null = null;
  #recheckedInHour: number | null = null;

  constructor(private readonly context: SchedulerContext) {}

  async run(): Promise<void> {
    const { clock, faults, lifecycle, plays, outboxWorker, rehearsal } = this.context;
    const background = rehearsal ? null : outboxWorker.run();
    while (!lifecycle.stopping.aborted) {
      const woken = lifecycle.nextWake();
      try {
        await this.#stepWithWatchdog();
        faults.closeIfOver();
        // A rehearsal's outbox runs between the steps, so that a seed gives the same publication times.
        if (rehearsal) await outboxWorker.dispatch();
        if (rehearsal && !rehearsal.watched && this.context.processState().finished) break;
        await waitForNextStep(this.context, woken);
      } catch (error) {
        faults.note(error);
        // The poll may be what failed, and the fault is not over until one succeeds.
        this.#polledBeforeMs = null;
        await sleep(clock, faultRetryMs, lifecycle.stopping);
      }
    }
    await Promise.all([plays.allEnded(), this.context.priceWatch.ended(), background]);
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
    // A rehearsal makes hundreds of polls a second.
    if (!context.rehearsal) context.reloader.reload();
    // Recent results are three times as many as awaited ones and rarely change, so they are checked hourly.
    const hour = Math.floor(context.clock.nowMs() / hourMs);
    await pollResults(context, hour !== this.#recheckedInHour, () => {
      this.#recheckedInHour = hour;
    });
    await context.priceWatch.poll();
  }
}

/** Asks the venue for results, and then about orders that are in doubt. */
export async function pollResults(context: StartContext, rechecks: boolean, onSettled?: () => void): Promise<void> {
  await context.venueHealth.attempt("settlement", async () => {
    await settleAll(context, rechecks);
    onSettled?.();
    await reconcileOrders(context);
  });
}
