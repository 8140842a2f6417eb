import { secondMs } from "../../../contract/units.js";
import { sleep } from "../../base/clock.js";
import { requestGapMsOf } from "../../config/authorities.js";
import type { OutboxItem } from "../../store/outbox.js";
import { requestPublication } from "../../store/request-publication.js";
import type { ServiceContext } from "../service-context.js";
import { requestStamps } from "./stamp-requests.js";

/** Has the ledger's head stamped, at no more than each authority's rate. */
export class Stamper {
  readonly #askedAtMonotonicMs = new Map<string, number>();

  constructor(private readonly context: ServiceContext) {}

  /** Returns the work that stores the stamp. An authority that is no longer configured is not asked. */
  async stamp({ payload: { authority } }: OutboxItem<"stamp">): Promise<() => void> {
    const { context } = this;
    const { store, clock, lifecycle } = context;
    const ask = context.setup.destinations.authorities.get(authority);
    if (!ask) return () => {};
    const waitMs = this.#waitMs(authority);
    if (waitMs > 0) await sleep(clock, waitMs, lifecycle.closed);
    const head = store.ledger.head();
    if (!head) return () => {};
    const { reply, timeMs } = await ask(head.text, lifecycle.closed).finally(() =>
      this.#askedAtMonotonicMs.set(authority, clock.monotonicMs()),
    );
    return () => {
      store.stamps.add({ seq: head.seq, authority, timeMs }, reply);
      requestPublication(context, "stamp");
      // A play may have ended while the authority was answering.
      requestStamps(context);
    };
  }

  /** A new engine goes by the time of the last stamp, which is given to the second. */
  #waitMs(authority: string): number {
    const { store, clock } = this.context;
    const gapMs = requestGapMsOf(authority);
    const askedAtMs = this.#askedAtMonotonicMs.get(authority);
    if (askedAtMs !== undefined) return askedAtMs + gapMs - clock.monotonicMs();
    return Math.min(gapMs, (store.stamps.lastBy(authority)?.timeMs ?? 0) + secondMs + gapMs - clock.nowMs());
  }
}
