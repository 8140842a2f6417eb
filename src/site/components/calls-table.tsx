import type { ReactElement } from "react";
import { formatShortDate } from "../../text/calendar.js";
import { formatPercent } from "../../text/format.js";
import { formatDifference } from "../../text/standings.js";
import type { Call } from "../figures/calls.js";
import { questionAnchor, sweepPath } from "../paths.js";
import { Link } from "./page.js";
import { WithNote } from "./parts.js";
import { Table } from "./table.js";

export function CallsTable({
  label,
  names,
  calls,
}: {
  label: string;
  names: [string, string];
  calls: Call[];
}): ReactElement {
  if (calls.length === 0) return <p>None so far.</p>;
  return (
    <Table
      label={label}
      stacked
      rows={calls}
      columns={[
        {
          head: "Question",
          cell: ({ date, position, question }) => (
            <WithNote note={formatShortDate(date)}>
              <Link to={sweepPath(date)} anchor={questionAnchor(position)}>
                {question}
              </Link>
            </WithNote>
          ),
        },
        { head: "What happened", kind: "wide", cell: ({ winner }) => winner },
        { head: `${names[0]} gave it`, kind: "figure", cell: ({ ownChance }) => formatPercent(ownChance) },
        { head: `${names[1]} gave it`, kind: "figure", cell: ({ otherChance }) => formatPercent(otherChance) },
        { head: "Gap", kind: "figure", cell: ({ gap }) => formatDifference(gap) },
      ]}
    />
  );
}
