import type { ReactElement } from "react";
import type { AuditEntry } from "../../contract/records.js";
import { dateOf } from "../../contract/units.js";
import type { PublicIncident } from "../../record/facts/history.js";
import { auditActions } from "../../record/ledger/subjects.js";
import type { PublicRecord } from "../../record/public-record.js";
import { questionOf, roundIdOf, sweepDateOf, unpaidRoundOf } from "../data/incident-links.js";
import type { Words } from "../language/words.js";
import { type Change, changeNews } from "../news/changes.js";
import { incidentNews } from "../news/incidents.js";
import type { News } from "../news/reading.js";
import { playOfStep, stepNews } from "../news/steps.js";
import { incidentAnchor, questionAnchor, roundPath, sweepPath } from "../paths.js";
import { NewsStory } from "./news.js";
import { AsWritten, each, Link, useWords } from "./page.js";

/** Each of these is also an incident, which has its effect, and is listed as that. */
const stepsWithIncidents = [auditActions.void, auditActions.unvoid, auditActions.withdraw];

/** Each is null unless it has a page. */
type Plays = { roundId: number | null; sweepDate: string | null };

/** A step that changed the rules, the seasons or the roster has its entry of the changelog. */
type Subject = { incident: PublicIncident } | { step: AuditEntry; change: Change | null };

export type IncidentItem = { date: string; atMs: number; question: ReturnType<typeof questionOf> } & Plays & Subject;

/** The incidents and the operator's steps, oldest first. */
export function incidentItemsOf(record: PublicRecord, sweeps: { date: string }[]): IncidentItem[] {
  const { incidents, audit, rounds, changelog } = record;
  const roundIds = new Set<number | null>(rounds.map(({ id }) => id));
  const sweepDates = new Set<string | null>(sweeps.map(({ date }) => date));
  const changes = new Map(changelog.map((entry) => [`${entry.change}\n${entry.reason}`, entry]));
  const item = (atMs: number, { roundId, sweepDate }: Plays, subject: Subject): IncidentItem => ({
    date: dateOf(atMs),
    atMs,
    roundId: roundIds.has(roundId) ? roundId : null,
    sweepDate: sweepDates.has(sweepDate) ? sweepDate : null,
    question:
      "incident" in subject && sweepDate && sweepDates.has(sweepDate)
        ? questionOf(subject.incident, sweepDate, record)
        : null,
    ...subject,
  });
  return [
    ...incidents.map((incident) =>
      item(
        incident.openedAtMs,
        {
          roundId: roundIdOf(incident) ?? unpaidRoundOf(incident, record)?.id ?? null,
          sweepDate: sweepDateOf(incident),
        },
        { incident },
      ),
    ),
    ...audit
      .filter(({ actor, action }) => actor === "operator" && !stepsWithIncidents.includes(action))
      .map((step) => {
        const change = changes.get(`${step.subject}\n${step.reason}`) ?? null;
        return item(step.atMs, playOfStep(step), { step, change });
      }),
  ].sort((left, right) => left.atMs - right.atMs);
}

export function IncidentList({ items }: { items: IncidentItem[] }): ReactElement {
  const { say } = useWords();
  if (items.length === 0) return <p>{say("There has been no incident so far.")}</p>;
  return (
    <ol className="timeline">
      {each(items, (item) => (
        <Item item={item} />
      ))}
    </ol>
  );
}

function Item({ item }: { item: IncidentItem }): ReactElement {
  const words = useWords();
  const { say } = words;
  const { atMs, roundId, sweepDate, question } = item;
  const incident = "incident" in item ? item.incident : null;
  const span = incident && spanWords(incident, words);
  return (
    <li id={incident ? incidentAnchor(incident.id) : undefined} className={incident ? undefined : "step"}>
      <p className="when">
        {words.moment(atMs)}
        {incident && <small>{say("Incident {id}", { id: incident.id })}</small>}
        {span && <small>{span}</small>}
      </p>
      <NewsStory news={newsOf(item, words)} heading="h2">
        {(roundId !== null || sweepDate !== null) && (
          <p className="plays-concerned">
            {roundId !== null && <Link to={roundPath(roundId)}>{say("Round {id}", { id: roundId })}</Link>}
            {sweepDate !== null && question && (
              <Link to={sweepPath(sweepDate)} anchor={questionAnchor(question.position)}>
                <AsWritten>{question.text}</AsWritten>
              </Link>
            )}
            {sweepDate !== null && (
              <Link to={sweepPath(sweepDate)}>{say("The sweep of {date}", { date: words.longDate(sweepDate) })}</Link>
            )}
          </p>
        )}
      </NewsStory>
    </li>
  );
}

function newsOf(subject: Subject, words: Words): News {
  if ("incident" in subject) return incidentNews(subject.incident, words);
  return subject.change ? changeNews(subject.change, words) : stepNews(subject.step, words);
}

/** Null for an incident that only reports an event. */
function spanWords({ openedAtMs, closedAtMs }: PublicIncident, { say, duration }: Words): string | null {
  if (closedAtMs === null) return say("Still open");
  return closedAtMs > openedAtMs ? say("Duration: {span}", { span: duration(closedAtMs - openedAtMs) }) : null;
}
