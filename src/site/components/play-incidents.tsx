import type { ReactElement } from "react";
import type { PublicIncident } from "../../record/facts/history.js";
import { incidentLinkOf } from "../data/incident-links.js";
import { englishWords } from "../language/words.js";
import { incidentNews } from "../news/incidents.js";
import { each, Link } from "./page.js";

/** The way from a round's or a sweep's page to what went wrong in it. */
export function PlayIncidents({ incidents }: { incidents: PublicIncident[] }): ReactElement {
  return each(incidents, (incident) => {
    const { id, path, anchor } = incidentLinkOf(incident);
    return (
      <p className="about">
        Incident {id}:{" "}
        <Link to={path} anchor={anchor}>
          {incidentNews(incident, englishWords).title}
        </Link>
      </p>
    );
  });
}
