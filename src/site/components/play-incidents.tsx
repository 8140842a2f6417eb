import type { ReactNode } from "react";
import type { IncidentLink } from "../data/incident-links.js";
import { commaList, Link } from "./page.js";

/** The way from a round's or a sweep's page to what went wrong in it. */
export function PlayIncidents({ incidents }: { incidents: IncidentLink[] }): ReactNode {
  if (incidents.length === 0) return null;
  return (
    <p className="about">
      What happened, and its effect:{" "}
      {commaList(incidents, ({ id, path, anchor }) => (
        <Link to={path} anchor={anchor}>
          incident {id}
        </Link>
      ))}
      .
    </p>
  );
}
