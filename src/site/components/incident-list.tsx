import type { ReactElement } from "react";
import { secondMs } from "../../contract/units.js";
import { auditActions } from "../../record/ledger/subjects.js";
import type { AuditJson, IncidentJson } from "../../record/schemas/governance.js";
import { capitalised, formatDuration } from "../../text/format.js";
import { phrases } from "../../text/phrases.js";
import { incidentAnchor, roundPath } from "../paths.js";
import { type Publication, valueAt } from "../publication.js";
import { causeWords, dateAt, moment } from "../words.js";
import { each, Link } from "./page.js";

/** Each of these covers several kinds of incident, which their titles tell apart. */
const causesInTitles = ["model", "market"];

const stepWords: Record<string, string> = { pause: "Paused play", resume: "Resumed play" };

export type IncidentItem = { date: string; at: number } & ({ incident: IncidentJson } | { step: AuditJson });

/** The incidents and the operator's steps, oldest first. A void is both, and is listed as its incident, which has its effect. */
export function incidentItemsOf({ incidents, audit }: Publication): IncidentItem[] {
  const steps = audit.filter(
    ({ actor, action }) => actor === "operator" && ![auditActions.void, auditActions.unvoid].includes(action),
  );
  return [
    ...incidents.map((incident) => ({ date: incident.date, at: incident.opened_at, incident })),
    ...steps.map((step) => ({ date: dateAt(step.at), at: step.at, step })),
  ].sort((left, right) => left.at - right.at);
}

export function IncidentList({ items }: { items: IncidentItem[] }): ReactElement {
  if (items.length === 0) return <p>There has been no incident so far.</p>;
  return (
    <ol className="timeline">
      {each(items, (item) => ("incident" in item ? <Incident {...item.incident} /> : <Step {...item.step} />))}
    </ol>
  );
}

function Incident({ id, title, what, fix, cause, round_id, opened_at, closed_at }: IncidentJson): ReactElement {
  const lasted =
    closed_at !== null && closed_at > opened_at && `lasted ${formatDuration((closed_at - opened_at) * secondMs)}`;
  return (
    <li id={incidentAnchor(id)}>
      <p className="when">
        {moment(opened_at)}
        <small>{phrases(`Incident ${id}`, closed_at === null && "still open", lasted)}</small>
      </p>
      <div>
        <h2>{title}</h2>
        <p className="rationale">{what}</p>
        <p className="about">
          {!causesInTitles.includes(cause) && `Cause: ${causeWords[cause]}. `}
          {fix} {round_id !== null && <Link to={roundPath(round_id)}>See round {round_id}.</Link>}
        </p>
      </div>
    </li>
  );
}

function Step({ at, action, subject, reason }: AuditJson): ReactElement {
  const words = valueAt(stepWords, action);
  return (
    <li>
      <p className="when">
        {moment(at)}
        <small>The operator</small>
      </p>
      <p className="rationale">
        <strong>{words ? `${words}.` : `${capitalised(action)}:`}</strong> {phrases(!words && subject, reason)}
      </p>
    </li>
  );
}
