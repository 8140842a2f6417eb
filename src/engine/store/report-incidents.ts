import type { Failure } from "../../contract/failure.js";
import type { Incident } from "../../contract/records.js";
import { isoOf } from "../../contract/units.js";
import type { CodedIncident } from "../../record/codes/incident-codes.js";
import { wordedIncident } from "../../record/codes/incident-codes.js";
import type { EngineContext } from "./commit.js";

export type IncidentReport = CodedIncident & Partial<Pick<Incident, "evidence" | "roundId">>;

export function evidenceOf({ detail, resetsAtMs }: Pick<Failure, "detail" | "resetsAtMs">): string {
  return detail + (resetsAtMs === null ? "" : ` (resets at ${isoOf(resetsAtMs)})`);
}

/** Records an incident that is already over, so it is closed as it opens. */
export function reportIncident(context: EngineContext, subject: string, report: IncidentReport): void {
  addIncident(context, subject, report, context.clock.nowMs());
}

/** Opens the incident of a failure that goes on, or updates its evidence if it is open already. */
export function openIncident(context: EngineContext, subject: string, report: IncidentReport): void {
  const open = context.store.incidents.openAbout(subject);
  const evidence = report.evidence ?? null;
  if (!open) addIncident(context, subject, report, null);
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

function addIncident(context: EngineContext, subject: string, report: IncidentReport, closedAtMs: number | null): void {
  const { store } = context;
  const openedAtMs = context.clock.nowMs();
  const incident = { evidence: null, roundId: null, ...report, ...wordedIncident(report), openedAtMs, closedAtMs };
  const id = context.commit(() => {
    const incidentId = store.incidents.add(subject, incident);
    store.outbox.add("alert", { incidentId, event: "opened" }, openedAtMs);
    return incidentId;
  });
  context.afterCommit(() =>
    context.log.warn(
      { incident: id, cause: incident.cause, evidence: incident.evidence },
      `incident: ${incident.title}`,
    ),
  );
}
