import { abandonIncident } from "../../store/report-incidents.js";
import type { ServiceContext } from "../service-context.js";

/** The start of the subject of an authority's incident. Its key follows. */
export const stampSubject = "stamp:";

/** Queues a stamp by each authority whose newest one does not cover the last seal or end of a round. */
export function requestStamps({ store, clock, setup }: ServiceContext): void {
  for (const authority of setup.destinations.authorities.keys()) {
    const isBehind = (store.stamps.lastBy(authority)?.seq ?? 0) < store.ledger.lastPlaySeq();
    if (isBehind && store.outbox.stampsOwedBy(authority).length === 0)
      store.outbox.add("stamp", { authority }, clock.nowMs());
  }
}

/** Asks a new authority for a stamp, and drops the request and the incident of one that is no longer configured. */
export function adoptAuthorities(context: ServiceContext): void {
  const { store, setup } = context;
  const { authorities } = setup.destinations;
  for (const { id, payload } of store.outbox.owed("stamp"))
    if (!authorities.has(payload.authority)) store.outbox.remove(id);
  for (const subject of store.incidents.openSubjects())
    if (subject.startsWith(stampSubject) && !authorities.has(subject.slice(stampSubject.length)))
      abandonIncident(context, subject);
  requestStamps(context);
}
