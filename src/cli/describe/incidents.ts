import type { AuditEntry, Incident } from "../../contract/records.js";
import { formatDateTime } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { adviceOf } from "../../text/incidents.js";
import { facts, paragraphs } from "./layout.js";
import { table } from "./table.js";

/** The table, and then in full each incident that needs the operator. */
export function describeIncidents(incidents: Incident[]): string {
  if (incidents.length === 0) return "There have been no incidents.";
  const list = table(incidents, [
    { head: "Incident", cell: ({ id }) => id, right: true },
    { head: heads.opened, cell: ({ openedAtMs }) => formatDateTime(openedAtMs) },
    { head: heads.state, cell: ({ closedAtMs }) => (closedAtMs === null ? "OPEN" : "closed") },
    { head: heads.cause, cell: ({ cause }) => cause },
    { head: heads.title, cell: ({ title }) => title },
    { head: heads.what, cell: ({ what }) => what, maxWidth: 300 },
  ]);
  const open = incidents.filter(({ closedAtMs }) => closedAtMs === null);
  return paragraphs(
    list,
    ...open.map((incident) => {
      const { remedy, evidence } = adviceOf(incident);
      return facts([
        [`Incident ${incident.id}`, incident.title],
        [heads.remedy, remedy],
        [heads.what, incident.what],
        [heads.evidence, evidence],
      ]);
    }),
  );
}

export function describeAudit(entries: AuditEntry[]): string {
  if (entries.length === 0) return "The audit log is empty.";
  return table(entries, [
    { head: heads.when, cell: ({ atMs }) => formatDateTime(atMs) },
    { head: heads.actor, cell: ({ actor }) => actor },
    { head: heads.action, cell: ({ action }) => action },
    { head: "Subject", cell: ({ subject }) => subject },
    { head: "Reason", cell: ({ reason }) => reason ?? "", maxWidth: 300 },
  ]);
}
