import { setImmediate } from "node:timers/promises";
import { secondMs } from "../../../contract/units.js";
import { sleep } from "../../base/clock.js";
import type { SerialQueue } from "../../base/serial-queue.js";
import { type EngineFaults, faultRetryMs } from "../health/engine-faults.js";
import type { LiveBoard } from "../live-board.js";
import type { OutboxWorker } from "../outbox/outbox-worker.js";
import type { RunningPlays } from "../running-plays.js";
import type { ServiceContext } from "../service-context.js";
import { pauseOf } from "./pause.js";

/** In a watched rehearsal, long enough to read how a play ended. */
const intermissionMs = 4 * secondMs;

interface PacingContext extends ServiceContext {
  readonly faults: EngineFaults;
  readonly outboxWorker: OutboxWorker;
  readonly plays: RunningPlays;
  readonly live: LiveBoard;
  readonly queue: SerialQueue;
}

/** What pacing needs from the scheduler. */
export interface Agenda {
  nextDueMs(): number;
  isFinished(): boolean;
}

/** How the scheduler passes the time between its steps: by sleeping, or in a rehearsal by skipping it. */
export interface Pacing {
  /** Whether the configuration is read again at each poll. */
  readonly reloadsAtPolls: boolean;
  /** Work that goes on beside the steps, until the engine stops. */
  background(): Promise<void>;
  /** Resolves when the next step is due, with false if there is to be none. */
  wait(agenda: Agenda, woken: AbortSignal): Promise<boolean>;
}

export function realTimePacing(context: PacingContext): Pacing {
  return {
    reloadsAtPolls: true,
    background: () => context.outboxWorker.run(),
    wait: (agenda, woken) => sleepUntilDue(context, agenda, woken).then(() => true),
  };
}

/** A watched rehearsal pauses after each play, and stays up when everything has settled. */
export function rehearsalPacing(context: PacingContext, isWatched: boolean): Pacing {
  return {
    // A rehearsal makes hundreds of polls a second.
    reloadsAtPolls: false,
    background: async () => {},
    async wait(agenda: Agenda, woken: AbortSignal): Promise<boolean> {
      // The outbox runs between the steps, so that a seed gives the same publication times.
      await context.outboxWorker.dispatch();
      if (agenda.isFinished() && !isWatched) return false;
      if (context.faults.holdEndsAtMs() !== null) await sleepUntilDue(context, agenda, woken);
      else await skipUntilDue(context, agenda, woken, isWatched);
      return true;
    },
  };
}

function sleepUntilDue({ clock, pollMs, faults }: PacingContext, agenda: Agenda, woken: AbortSignal): Promise<void> {
  return sleep(clock, Math.min(agenda.nextDueMs() - clock.nowMs(), faults.isOpen ? faultRetryMs : pollMs), woken);
}

/** A rehearsal's time moves only while nothing runs. It stands in a pause with no end, or it would race to the end. */
async function skipUntilDue(
  context: PacingContext,
  agenda: Agenda,
  woken: AbortSignal,
  isWatched: boolean,
): Promise<void> {
  const { clock, plays, store, lifecycle } = context;
  if (plays.count > 0) {
    await plays.allEnded();
    if (isWatched) await sleep(clock, intermissionMs, lifecycle.stopping);
  } else if (pauseOf(store, clock.nowMs())?.untilMs === null || agenda.isFinished()) {
    context.live.changed();
    await sleep(clock, context.pollMs, woken);
  } else {
    await context.queue.take(() => {
      if (!woken.aborted) clock.skipTo(agenda.nextDueMs());
    });
  }
  // The code above may never yield to the event loop, and the socket must still be served.
  await setImmediate();
}
