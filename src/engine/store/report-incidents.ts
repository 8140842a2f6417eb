import type { Cause, Failure } from "../../contract/failure.js";
import type { Incident } from "../../contract/records.js";
import { isoOf } from "../../contract/units.js";
import type { EngineContext } from "./commit.js";

export type IncidentText = Pick<Incident, "cause" | "title" | "what" | "fix"> &
  Partial<Pick<Incident, "evidence" | "roundId">>;

const publicWords: Record<Cause, (who: string) => string> = {
  sandbox: (who) => `The sandbox could not run ${who}`,
  login: (who) => `${who} could not sign in`,
  "usage-limit": (who) => `${who} reached a usage limit`,
  model: (who) => `The model of ${who} was not available`,
  "vendor-outage": (who) => `The service behind ${who} was not available`,
  venue: (who) => `The exchange could not serve ${who}`,
  engine: (who) => `The engine could not run ${who}`,
  operator: (who) => `The operator stopped ${who}`,
};

/** What the public is told of a cause. The words are fixed, because the evidence may hold what the public should not see. */
export function publicAccountOf(cause: Cause, who: string, isSelfReported: boolean = false): string {
  return publicWords[cause](who) + (isSelfReported ? ", by its own account" : "");
}

export function evidenceOf({ detail, resetsAtMs }: Pick<Failure, "detail" | "resetsAtMs">): string {
  return resetsAtMs === null ? detail : `${detail} (resets at ${isoOf(resetsAtMs)})`;
}

/** Records an incident that is already over, so it is closed as it opens. */
export function reportIncident(context: EngineContext, subject: string, text: IncidentText): void {
  addIncident(context, subject, text, context.clock.nowMs());
}

/** Opens the incident of a failure that goes on, or updates its evidence if it is open already. */
export function openIncident(context: EngineContext, subject: string, text: IncidentText): void {
  const open = context.store.incidents.openAbout(subject);
  const evidence = text.evidence ?? null;
  if (!open) addIncident(context, subject, text, null);
  else if (open.evidence !== evidence) context.store.incidents.setEvidence(open.id, evidence);
}

export function closeIncident(context: EngineContext, subject: string): void {
  const { store, clock } = context;
  const open = store.incidents.openAbout(subject);
  if (!open) return;
  context.commit(() => {
    store.incidents.close(open.id, clock.nowMs());
    store.outbox.add("alert", { incidentId: open.id, event: "recovered" }, clock.nowMs());
    context.afterCommit(() => context.log.info({ incident: open.id }, `recovered: ${open.title}`));
  });
}

/** Closes an incident whose failure did not end, so no alert says that it recovered. */
export function abandonIncident({ store, clock }: EngineContext, subject: string): void {
  const open = store.incidents.openAbout(subject);
  if (open) store.incidents.close(open.id, clock.nowMs());
}

function addIncident(context: EngineContext, subject: string, text: IncidentText, closedAtMs: number | null): void {
  const { store } = context;
  const openedAtMs = context.clock.nowMs();
  const incident = { evidence: null, roundId: null, ...text, openedAtMs, closedAtMs };
  const id = context.commit(() => {
    const incidentId = store.incidents.add(subject, incident);
    store.outbox.add("alert", { incidentId, event: "opened" }, openedAtMs);
    return incidentId;
  });
  context.afterCommit(() =>
    context.log.warn({ incident: id, cause: text.cause, evidence: incident.evidence }, `incident: ${text.title}`),
  );
}
