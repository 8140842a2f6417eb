import { messageOf } from "../../../contract/failure.js";
import { minuteMs } from "../../../contract/units.js";
import { isRestoredCopy } from "../../store/home-reader.js";
import { isDeadAgentSubject } from "../health/dead-agents.js";
import { pauseOf } from "../schedule/pause.js";
import type { ServiceContext } from "../service-context.js";

const everyMs = 5 * minuteMs;

/** Tells an outside monitor that all is well. It is not in the outbox, since a late one would say so falsely. */
export class Heartbeat {
  #dueAtMonotonicMs = 0;

  constructor(private readonly context: ServiceContext) {}

  /** The time until the next one, or Infinity if none is wanted now. */
  waitMs(): number {
    const { setup, clock } = this.context;
    return setup.destinations.heartbeat && this.#isWell() ? this.#dueAtMonotonicMs - clock.monotonicMs() : Infinity;
  }

  async beatIfDue(): Promise<void> {
    const { setup, clock, lifecycle, log } = this.context;
    if (this.waitMs() > 0) return;
    this.#dueAtMonotonicMs = clock.monotonicMs() + everyMs;
    await setup.destinations
      .heartbeat?.(lifecycle.closed)
      .catch((error: unknown) => log.warn({ error: messageOf(error) }, "the heartbeat failed"));
  }

  /** A dead agent is its own affair: the benchmark goes on. */
  #isWell(): boolean {
    const { store, clock, processState } = this.context;
    if (processState().faultEndsAtMs !== null || pauseOf(store, clock.nowMs())) return false;
    // A copy's heartbeat would hide the death of the original.
    if (isRestoredCopy(this.context)) return false;
    return store.incidents.openSubjects().every(isDeadAgentSubject);
  }
}
