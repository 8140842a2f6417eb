import type { ReactElement } from "react";
import { formatShortDate } from "../../text/calendar.js";
import { formatDifference } from "../../text/standings.js";
import type { ListedSweep } from "../data/listed-sweep.js";
import { sweepPath } from "../paths.js";
import { Link } from "./page.js";
import { WithNote } from "./parts.js";
import { Table } from "./table.js";

export function SweepList({ sweeps }: { sweeps: ListedSweep[] }): ReactElement {
  if (sweeps.length === 0) return <p>No sweep has been sealed yet.</p>;
  return (
    <Table
      label="Sweeps"
      rows={sweeps}
      columns={[
        {
          head: "Day",
          cell: ({ date, exclusion }) => (
            <WithNote note={exclusion}>
              <Link to={sweepPath(date)}>{formatShortDate(date)}</Link>
            </WithNote>
          ),
        },
        { head: "Scored", kind: "figure", cell: ({ scored, questions }) => `${scored} of ${questions}` },
        { head: "Best that day", cell: ({ best }) => best?.name ?? "–" },
        { head: "Its gap", kind: "figure", cell: ({ best }) => (best ? formatDifference(best.gap) : "–") },
      ]}
    />
  );
}
