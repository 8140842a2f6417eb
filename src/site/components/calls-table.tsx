import type { ReactElement } from "react";
import type { Call } from "../../record/stats/matchups.js";
import { formatShortDate } from "../../text/calendar.js";
import { formatPercent } from "../../text/format.js";
import { formatDifference } from "../../text/standings.js";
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
          cell: ({ date, position, market }) => (
            <WithNote note={formatShortDate(date)}>
              <Link to={sweepPath(date)} anchor={questionAnchor(position)}>
                {market.question}
              </Link>
            </WithNote>
          ),
        },
        { head: "What happened", kind: "wide", cell: ({ winner }) => winner },
        { head: `${names[0]} gave it`, kind: "figure", cell: ({ probability }) => formatPercent(probability) },
        {
          head: `${names[1]} gave it`,
          kind: "figure",
          cell: ({ otherProbability }) => formatPercent(otherProbability),
        },
        { head: "Gap", kind: "figure", cell: ({ brier, otherBrier }) => formatDifference(brier - otherBrier) },
      ]}
    />
  );
}
