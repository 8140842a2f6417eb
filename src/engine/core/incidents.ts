import type { Cause, Failure } from "../../contract/failure.js";
import type { Incident } from "../../contract/records.js";
import { isoOf } from "../../contract/units.js";
import type { House } from "./context.js";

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

/** Fixed words, because the evidence may hold what the public should not see. */
export function publicAccountOf(cause: Cause, who: string): string {
  return publicWords[cause](who);
}

export function evidenceOf({ detail, resetsAtMs }: Pick<Failure, "detail" | "resetsAtMs">): string {
  return resetsAtMs === null ? detail : `${detail} (resets at ${isoOf(resetsAtMs)})`;
}

/** Reports something that happened and is over. */
export function reportIncident(house: House, subject: string, text: IncidentText): void {
  addIncident(house, subject, text, house.clock.nowMs());
}

/** Starts a spell of failure, or brings the evidence of the one under way up to date. */
export function openIncident(house: House, subject: string, text: IncidentText): void {
  const open = house.store.incidents.openAbout(subject);
  const evidence = text.evidence ?? null;
  if (!open) addIncident(house, subject, text, null);
  else if (open.evidence !== evidence) house.store.incidents.setEvidence(open.id, evidence);
}

export function closeIncident(house: House, subject: string): void {
  const { store, clock } = house;
  const open = store.incidents.openAbout(subject);
  if (!open) return;
  house.commit(() => {
    store.incidents.close(open.id, clock.nowMs());
    store.outbox.add("alert", { incidentId: open.id, event: "recovered" }, clock.nowMs());
  });
  house.log.info({ incident: open.id }, `recovered: ${open.title}`);
}

function addIncident(house: House, subject: string, text: IncidentText, closedAtMs: number | null): void {
  const { store } = house;
  const openedAtMs = house.clock.nowMs();
  const incident = { evidence: null, roundId: null, ...text, openedAtMs, closedAtMs };
  const id = house.commit(() => {
    const incidentId = store.incidents.add(subject, incident);
    store.outbox.add("alert", { incidentId, event: "opened" }, openedAtMs);
    return incidentId;
  });
  house.log.warn({ incident: id, cause: text.cause, evidence: incident.evidence }, `incident: ${text.title}`);
}
