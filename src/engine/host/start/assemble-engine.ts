import { minuteMs, secondMs } from "../../../contract/units.js";
import { sensitiveWords } from "../../../record/rules/subject.js";
import { voidInterruptedRounds } from "../../play/round/voids.js";
import type { SchedulerContext } from "../../play/schedule/scheduler.js";
import { Scheduler } from "../../play/schedule/scheduler.js";
import { adoptConfig, refuseAnotherVenue } from "../../play/setup/adopt-config.js";
import { engineOperations } from "../operations/engine-operations.js";
import type { Engine } from "./engine.js";

/** On a stop, the last publication may take this long, plus the time-out of `[publish].command`. */
const lastExportMs = 5 * minuteMs;

/** Makes an engine from its parts. First it adopts the configuration, and voids rounds that the last engine left running. */
export function assembleEngine(parts: SchedulerContext): Engine {
  const { store, clock, setup, lifecycle, plays } = parts;
  refuseAnotherVenue(store, setup.config);
  adoptConfig(parts);
  voidInterruptedRounds(parts);
  store.outbox.retryNow(clock.nowMs());
  let running: Promise<void> = Promise.resolve();

  /** Waits for live plays, then delivers the outbox. What is not delivered in time waits for the next start. */
  async function windDown(): Promise<void> {
    await parts.queue.take(() => plays.allEnded());
    const cancelLimit = clock.after(lastExportMs + setup.config.publish.timeoutSeconds * secondMs, () =>
      lifecycle.close(),
    );
    await parts.outboxWorker.dispatch();
    cancelLimit();
  }

  return {
    operations: engineOperations(parts),
    run(): Promise<void> {
      // V8 compiles the subject filter's patterns in their first two uses, which should not fall beside a deadline.
      for (const question of ["Will Ann see it?", "Will Ben see it?"]) sensitiveWords({ question, tags: [] });
      running = new Scheduler(parts).run().then(windDown);
      return running;
    },
    stopOnSignal(signal): void {
      lifecycle.lastSignal = { signal, atMonotonicMs: clock.monotonicMs() };
      parts.log.info({ signal }, "stopping once live runs have ended");
      lifecycle.stop();
    },
    async close(): Promise<void> {
      // If plays are live, or a stop was already asked for, the engine closes without waiting for the outbox.
      const isHasty = plays.count > 0 || lifecycle.stopping.aborted;
      lifecycle.stop();
      if (isHasty) lifecycle.close();
      plays.haltAll();
      await running;
      await windDown();
      lifecycle.close();
      try {
        parts.commit(() => voidInterruptedRounds(parts));
      } catch (error) {
        parts.log.error({}, `${String(error)} The next start finishes what was under way.`);
      }
      parts.live.flush();
    },
  };
}
