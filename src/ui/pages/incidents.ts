import type { AuditEntry, Incident } from "../../contract/records.js";
import { cleanText } from "../../text/clean.js";
import { type Need, needsOf } from "../../text/digest.js";
import { formatDateTime, formatUtc } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { adviceOf } from "../../text/incidents.js";
import { bad, dim, joined, plain, strong } from "../layout/line.js";
import { labelled, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Column, table } from "../layout/table.js";
import { auditLinks, incidentLinks, readable, warningLinks } from "./links.js";
import { type Context, type Page, type Section, sectionOf, whenLoaded } from "./page.js";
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
        ...warningsSections(context),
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
        ...readable(
          "Incident",
          [paragraph(strong(incident.title)), ...incidentFacts(incident)],
          incidentLinks(incident),
        ),
        ...(round && { marketPage: round.market.conditionId }),
        round: round ? roundTarget(round).round : undefined,
      };
    },
    detail: incidentFacts,
  });
}

/** What needs the operator and is no incident, and then what they have acknowledged. */
function warningsSections({ status, width }: Context): Section[] {
  const isIncident = ({ title }: Need): boolean => status.openIncidents.some((incident) => incident.title === title);
  const columns: Column<Need>[] = [
    { title: heads.title, shrinksTo: 50, cell: (need) => (need.acknowledged ? dim : needTone(need))(need.title) },
    { title: heads.what, shrinksTo: 20, optional: true, cell: ({ detail }) => dim(detail) },
  ];
  const section = (title: string, needs: Need[]): Section =>
    sectionOf(title, table(needs, columns, width), {
      id: (need) => `warning ${need.key ?? needs.indexOf(need)}`,
      target: (need) => ({
        ...readable(
          "Warning",
          [paragraph(strong(need.title)), ...linesOf(need.detail).map((line) => paragraph(line))],
          warningLinks(need),
        ),
        warning: need.review ? undefined : status.warnings.find(({ key }) => key === need.key),
      }),
      detail: ({ detail }) => linesOf(detail).map((line) => paragraph(line)),
    });
  const acknowledged = status.warnings.filter((warning) => warning.acknowledged);
  return [
    section(
      "Warnings",
      needsOf(status).filter((need) => !isIncident(need)),
    ),
    { ...section("Acknowledged", acknowledged), scope: "each comes back if it gets worse" },
  ];
}

function incidentFacts(incident: Incident): Paragraph[] {
  const { what, openedAtMs, closedAtMs } = incident;
  const { remedy, evidence } = adviceOf(incident);
  const lasted = closedAtMs === null ? "and still open" : `to ${formatDateTime(closedAtMs)}`;
  return [
    labelled(heads.remedy, remedy),
    labelled(heads.what, what),
    ...linesOf(evidence ?? "").map((line, index) => labelled(index === 0 ? heads.evidence : "", line)),
    labelled("When", `${formatUtc(openedAtMs)} ${closedAtMs === openedAtMs ? "" : lasted}`),
  ];
}

function linesOf(text: string): string[] {
  return cleanText(text)
    .split("\n")
    .filter((line) => line.trim() !== "");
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
    target: (entry) => readable("Audit log", detail(entry), auditLinks(entry.subject)),
    detail,
  });
}
