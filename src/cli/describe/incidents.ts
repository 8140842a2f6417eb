import type { AuditEntry, Incident } from "../../contract/records.js";
import { formatDateTime } from "../../text/format.js";
import { facts, paragraphs } from "./layout.js";
import { table } from "./table.js";

/** The table, and then in full each incident that needs the operator. */
export function describeIncidents(incidents: Incident[]): string {
  if (incidents.length === 0) return "There have been no incidents.";
  const list = table(incidents, [
    { head: "Incident", cell: ({ id }) => id, right: true },
    { head: "Opened (UTC)", cell: ({ openedAtMs }) => formatDateTime(openedAtMs) },
    { head: "State", cell: ({ closedAtMs }) => (closedAtMs === null ? "OPEN" : "closed") },
    { head: "Cause", cell: ({ cause }) => cause },
    { head: "Title", cell: ({ title }) => title },
    { head: "What happened", cell: ({ what }) => what, maxWidth: 300 },
  ]);
  const open = incidents.filter(({ closedAtMs }) => closedAtMs === null);
  return paragraphs(
    list,
    ...open.map(({ id, title, what, evidence, fix }) =>
      facts([
        [`Incident ${id}`, title],
        ["What", what],
        ["Evidence", evidence],
        ["Fix", fix],
      ]),
    ),
  );
}

export function describeAudit(entries: AuditEntry[]): string {
  if (entries.length === 0) return "The audit log is empty.";
  return table(entries, [
    { head: "When (UTC)", cell: ({ atMs }) => formatDateTime(atMs) },
    { head: "Who", cell: ({ actor }) => actor },
    { head: "Action", cell: ({ action }) => action },
    { head: "Subject", cell: ({ subject }) => subject },
    { head: "Reason", cell: ({ reason }) => reason ?? "", maxWidth: 300 },
  ]);
}
