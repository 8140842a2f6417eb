import { setImmediate } from "node:timers/promises";
import { secondMs } from "../../../contract/units.js";
import { sleep } from "../../base/clock.js";
import { faultRetryMs } from "../health/engine-faults.js";
import type { ServiceContext } from "../service-context.js";
import { nextPollMs } from "../service-context.js";
import { holdsOn, playTypes } from "./holds.js";
import { pauseOf } from "./pause.js";

/** In a watched rehearsal, long enough to read how a play ended. */
const intermissionMs = 4 * secondMs;

/** Passes the time until the scheduler's next step: by sleeping, or in a rehearsal by skipping it. */
export function waitForNextStep(context: ServiceContext, woken: AbortSignal): Promise<void> {
  const { clock, pollMs, faults, rehearsal } = context;
  if (rehearsal && faults.holdEndsAtMs() === null) return skipUntilDue(context, woken);
  return sleep(clock, Math.min(nextDueMs(context) - clock.nowMs(), faults.isOpen ? faultRetryMs : pollMs), woken);
}

/** A rehearsal's time moves only while nothing runs. It stands in a pause with no end, or it would race to the end. */
async function skipUntilDue(context: ServiceContext, woken: AbortSignal): Promise<void> {
  const { clock, plays, store, lifecycle } = context;
  if (plays.count > 0) {
    await plays.allEnded();
    if (context.rehearsal?.watched) await sleep(clock, intermissionMs, lifecycle.stopping);
  } else if (pauseOf(store, clock.nowMs())?.untilMs === null || context.processState().finished) {
    context.live.changed();
    await sleep(clock, context.pollMs, woken);
  } else {
    await context.queue.take(() => {
      if (!woken.aborted) clock.skipTo(nextDueMs(context));
    });
  }
  // The code above may never yield to the event loop, and the socket must still be served.
  await setImmediate();
}

function nextDueMs(context: ServiceContext): number {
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
