import type { ReactElement } from "react";
import type { AuditEntry } from "../../contract/records.js";
import { dateOf } from "../../contract/units.js";
import type { PublicIncident } from "../../record/facts/history.js";
import { auditActions } from "../../record/ledger/subjects.js";
import type { PublicRecord } from "../../record/public-record.js";
import { formatMoment } from "../../text/calendar.js";
import { capitalised, formatDuration } from "../../text/format.js";
import { phrases } from "../../text/phrases.js";
import { incidentAnchor, roundPath } from "../paths.js";
import { causeWords, valueAt } from "../words.js";
import { each, Link } from "./page.js";

/** Each of these covers several kinds of incident, which their titles tell apart. */
const causesInTitles = ["model", "market"];

const stepWords: Record<string, string> = { pause: "Paused play", resume: "Resumed play" };

export type IncidentItem = { date: string; atMs: number } & ({ incident: PublicIncident } | { step: AuditEntry });

/** The incidents and the operator's steps, oldest first. A void is both, and is listed as its incident, which has its effect. */
export function incidentItemsOf({ incidents, audit }: PublicRecord): IncidentItem[] {
  const steps = audit.filter(
    ({ actor, action }) => actor === "operator" && ![auditActions.void, auditActions.unvoid].includes(action),
  );
  return [
    ...incidents.map((incident) => ({ date: dateOf(incident.openedAtMs), atMs: incident.openedAtMs, incident })),
    ...steps.map((step) => ({ date: dateOf(step.atMs), atMs: step.atMs, step })),
  ].sort((left, right) => left.atMs - right.atMs);
}

export function IncidentList({ items }: { items: IncidentItem[] }): ReactElement {
  if (items.length === 0) return <p>There has been no incident so far.</p>;
  return (
    <ol className="timeline">
      {each(items, (item) => ("incident" in item ? <Incident {...item.incident} /> : <Step {...item.step} />))}
    </ol>
  );
}

function Incident({ id, title, what, fix, cause, roundId, openedAtMs, closedAtMs }: PublicIncident): ReactElement {
  const lasted = closedAtMs !== null && closedAtMs > openedAtMs && `lasted ${formatDuration(closedAtMs - openedAtMs)}`;
  return (
    <li id={incidentAnchor(id)}>
      <p className="when">
        {formatMoment(openedAtMs)}
        <small>{phrases(`Incident ${id}`, closedAtMs === null && "still open", lasted)}</small>
      </p>
      <div>
        <h2>{title}</h2>
        <p className="rationale">{what}</p>
        <p className="about">
          {!causesInTitles.includes(cause) && `Cause: ${causeWords[cause]}. `}
          {fix} {roundId !== null && <Link to={roundPath(roundId)}>See round {roundId}.</Link>}
        </p>
      </div>
    </li>
  );
}

function Step({ atMs, action, subject, reason }: AuditEntry): ReactElement {
  const words = valueAt(stepWords, action);
  return (
    <li>
      <p className="when">
        {formatMoment(atMs)}
        <small>The operator</small>
      </p>
      <p className="rationale">
        <strong>{words ? `${words}.` : `${capitalised(action)}:`}</strong> {phrases(!words && subject, reason)}
      </p>
    </li>
  );
}
