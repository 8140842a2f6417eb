import type { Operations, RulesInForce } from "../../contract/operations.js";
import type { Status } from "../../contract/status.js";
import { adoptConfig, refuseAnotherVenue, reloadSetup } from "../config/reload-setup.js";
import type { House } from "../core/context.js";
import type { JobRunner } from "../jobs/jobs.js";
import { judgeMarkets } from "../markets/candidates.js";
import { playActions } from "../operations/play-actions.js";
import { recordActions, setPaused } from "../operations/record-actions.js";
import { reportsOn } from "../operations/reports.js";
import type { Activity } from "../operations/status.js";
import { voidInterruptedRounds } from "../play/round/voids.js";
import { type ScheduleOptions, Scheduler } from "../schedule/scheduler.js";
import type { Engine } from "./engine.js";

export interface EngineParts {
  house: House;
  runInBackground: JobRunner;
  scheduleOptions: ScheduleOptions;
  unconfined: boolean;
  /** Tells of each change to the operator's files. Returns the way to stop. */
  watchSettings?(onChange: () => void): () => void;
}

/** An engine on the given seams, real or simulated. It first ends what the last one left running. */
export function assembleEngine(parts: EngineParts): Engine {
  const { house, scheduleOptions } = parts;
  refuseAnotherVenue(house.store, house.config);
  adoptConfig(house);
  voidInterruptedRounds(house);
  house.store.outbox.hasten(house.clock.nowMs());
  const scheduler = new Scheduler(house, scheduleOptions);
  let running: Promise<void> = Promise.resolve();

  /** Whatever the last plays and actions owe goes out before the engine does. */
  async function windDown(): Promise<void> {
    await scheduler.queue.take(() => house.plays.allEnded());
    await scheduler.outboxWorker.dispatch();
  }

  return {
    operations: operationsOf(parts, scheduler),
    run(): Promise<void> {
      const stopWatching = parts.watchSettings?.(() => {
        try {
          tryAgainNow(house, scheduler);
        } catch (error) {
          house.faults.note(error);
        }
      });
      running = scheduler.run().finally(stopWatching).then(windDown);
      return running;
    },
    async close(): Promise<void> {
      // Closing with runs live, or on top of a stop, is a request for haste.
      const isHasty = house.plays.count > 0 || house.stopping.aborted;
      house.stop();
      if (isHasty) house.close();
      house.plays.haltAll();
      await running;
      await windDown();
      house.close();
      try {
        house.commit(() => voidInterruptedRounds(house));
      } catch (error) {
        house.log.error({}, `${String(error)} The next start finishes what was under way.`);
      }
      house.live.flush();
    },
  };
}

function operationsOf({ house, runInBackground, unconfined }: EngineParts, scheduler: Scheduler): Operations {
  const activity = (): Activity => ({
    engine: house.stopping.aborted ? "stopping" : "running",
    pid: process.pid,
    unconfined,
    finished: scheduler.isFinished(),
    ...scheduler.outlook(),
    selfCheck: scheduler.selfCheck.last,
    faults: house.faults.unrecorded,
  });
  const reports = reportsOn(house, {
    runInBackground,
    activity,
    candidates: async () => judgeMarkets(house, await house.feed.listed()),
  });
  return {
    ...reports,
    ...recordActions(house),
    ...playActions(house, scheduler),
    async rules(): Promise<RulesInForce> {
      reloadSetup(house);
      return reports.rules();
    },
    async pause(): Promise<Status> {
      setPaused(house, true);
      return reports.status();
    },
    async resume(): Promise<Status> {
      tryAgainNow(house, scheduler);
      house.clockWatch.vouch();
      setPaused(house, false);
      return reports.status();
    },
    async stop(): Promise<null> {
      house.stop();
      await house.plays.allEnded();
      return null;
    },
    watch: (listener) => house.live.watch(listener),
  };
}

/** Something may have been put right, so nothing waits out its back-off. */
function tryAgainNow(house: House, scheduler: Scheduler): void {
  reloadSetup(house);
  scheduler.selfCheck.retryAtOnce();
  house.commit(() => house.store.outbox.hasten(house.clock.nowMs()));
}
