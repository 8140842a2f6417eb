import type { ServiceContext } from "../core/service-context.js";

/**
 * Queues a stamp by each authority whose newest one does not cover the last seal or end of a round, and withdraws those
 * of authorities that are no longer configured.
 */
export function requestStamps({ store, clock, setup }: ServiceContext): void {
  const { authorities } = setup.destinations;
  const items = store.outbox.owed("stamp");
  for (const { id, payload } of items) if (!authorities.has(payload.authority)) store.outbox.remove(id);
  const lastPlaySeq = store.ledger.lastPlaySeq();
  const owed = new Set(items.map(({ payload }) => payload.authority));
  for (const authority of authorities.keys()) {
    const isBehind = (store.stamps.lastBy(authority)?.seq ?? 0) < lastPlaySeq;
    if (isBehind && !owed.has(authority)) store.outbox.add("stamp", { authority }, clock.nowMs());
  }
}
