import type { AuditEntry, Incident } from "../../contract/records.js";
import { type Need, needsOf } from "../../text/digest.js";
import { formatDateTime, formatUtc } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { bad, dim, joined, plain, strong, textOf } from "../layout/line.js";
import { labelled, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Column, table } from "../layout/table.js";
import { type Context, type Page, type Section, sectionOf, type Target, whenLoaded } from "./page.js";
import { needTone, roundTarget, timeColumn } from "./record-spans.js";

export function incidentsPage(context: Context): Page {
  const { queries, limit, status } = context;
  const audit = queries.read("audit", { limit }).value ?? [];
  return whenLoaded(queries.read("incidents", { limit }), (incidents) => {
    const past = incidents.filter(({ id }) => !status.openIncidents.some((open) => open.id === id));
    return {
      kind: "list",
      intro: [],
      sections: [
        incidentsSection("Needs you", status.openIncidents, context),
        warningsSection(context),
        {
          ...incidentsSection("Past incidents", past, context),
          whenEmpty: "None.",
          hasMore: incidents.length >= limit,
        },
        { ...auditSection(audit, context), whenEmpty: "Nothing yet.", hasMore: audit.length >= limit },
      ],
    };
  });
}

function incidentsSection(title: string, incidents: Incident[], { queries, width }: Context): Section {
  const columns: Column<Incident>[] = [
    timeColumn(heads.opened, ({ openedAtMs }) => openedAtMs),
    { title: heads.cause, cell: ({ cause, closedAtMs }) => (closedAtMs === null ? bad : plain)(cause) },
    { title: heads.title, shrinksTo: 30, cell: (incident) => incident.title },
    { title: heads.what, shrinksTo: 30, optional: true, cell: ({ what }) => dim(what) },
  ];
  return sectionOf(title, table(incidents, columns, width), {
    id: ({ id }) => `incident ${id}`,
    target: (incident) => {
      const round = incident.roundId === null ? null : queries.read("round", { roundId: incident.roundId }).value;
      return {
        ...inFull("Incident", [paragraph(strong(incident.title)), ...incidentFacts(incident)]),
        round: round ? roundTarget(round).round : undefined,
      };
    },
    detail: incidentFacts,
  });
}

/** What needs the operator and is no incident. */
function warningsSection({ status, width }: Context): Section {
  const isIncident = ({ title }: Need): boolean => status.openIncidents.some((incident) => incident.title === title);
  const warnings = needsOf(status).filter((need) => !isIncident(need));
  const columns: Column<Need>[] = [
    { title: heads.title, shrinksTo: 50, cell: (need) => needTone(need)(need.title) },
    { title: heads.what, shrinksTo: 20, optional: true, cell: ({ detail }) => dim(detail) },
  ];
  return sectionOf("Warnings", table(warnings, columns, width), {
    id: (need) => `warning ${warnings.indexOf(need)}`,
    target: ({ title, detail, review }) =>
      review
        ? { opens: { name: "review", runId: review.runId } }
        : inFull("Warning", [paragraph(strong(title)), paragraph(detail)]),
    detail: ({ detail }) => [paragraph(detail)],
  });
}

function incidentFacts({ what, fix, evidence, openedAtMs, closedAtMs }: Incident): Paragraph[] {
  const lasted = closedAtMs === null ? "and still open" : `to ${formatDateTime(closedAtMs)}`;
  return [
    labelled(heads.what, what),
    labelled(heads.remedy, fix),
    ...(evidence ? [labelled(heads.evidence, evidence)] : []),
    labelled("When", `${formatUtc(openedAtMs)} ${closedAtMs === openedAtMs ? "" : lasted}`),
  ];
}

function auditSection(entries: AuditEntry[], { width }: Context): Section {
  const columns: Column<AuditEntry>[] = [
    timeColumn(heads.when, ({ atMs }) => atMs),
    { title: heads.actor, cell: ({ actor }) => (actor === "operator" ? plain : dim)(actor) },
    { title: heads.action, cell: ({ action }) => action },
    {
      title: "Subject and reason",
      shrinksTo: 20,
      cell: ({ subject, reason }) => joined([plain(subject), dim(reason ?? "")]),
    },
  ];
  const detail = ({ action, subject, reason }: AuditEntry): Paragraph[] => [
    labelled(heads.action, `${action} ${subject}`),
    ...(reason ? [labelled("Reason", reason)] : []),
  ];
  return sectionOf("Audit log", table(entries, columns, width), {
    id: ({ id }) => `audit ${id}`,
    target: (entry) => inFull("Audit log", detail(entry)),
    detail,
  });
}

function inFull(title: string, paragraphs: Paragraph[]): Target {
  return {
    opens: { name: "text", title, paragraphs },
    copies: () => paragraphs.map(({ lead, body }) => textOf([...lead, ...body])).join("\n"),
  };
}
