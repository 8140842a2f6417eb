import type { ReactElement } from "react";
import type { Call } from "../../record/stats/matchups.js";
import { formatPercent } from "../../text/format.js";
import { questionAnchor, sweepPath } from "../paths.js";
import { AsWritten, Link, useWords } from "./page.js";
import { WithNote } from "./parts.js";
import { Table } from "./table.js";

interface CallsTableProps {
  label: string;
  /** Without a rival, the other side is the crowd. */
  names: [own: string, rival?: string];
  calls: Call[];
}

export function CallsTable({ label, names: [own, rival], calls }: CallsTableProps): ReactElement {
  const { say, figure, score, gap, shortDate } = useWords();
  if (calls.length === 0) return <p>{say("None so far.")}</p>;
  const gave = (name: string): string => say("{name} gave it", { name });
  const chance = (probability: number, brier: number): ReactElement => (
    <WithNote note={say("Brier {score}", { score: score(brier) })}>{figure(formatPercent(probability))}</WithNote>
  );
  return (
    <Table
      label={label}
      stacked
      rows={calls}
      columns={[
        {
          head: say("Question"),
          cell: ({ date, position, market }) => (
            <WithNote note={shortDate(date)}>
              <Link to={sweepPath(date)} anchor={questionAnchor(position)}>
                <AsWritten>{market.question}</AsWritten>
              </Link>
            </WithNote>
          ),
        },
        { head: say("What happened"), kind: "wide", cell: ({ winner }) => <AsWritten>{winner}</AsWritten> },
        { head: gave(own), kind: "figure", cell: ({ probability, brier }) => chance(probability, brier) },
        {
          head: rival === undefined ? say("The crowd gave it") : gave(rival),
          kind: "figure",
          cell: ({ otherProbability, otherBrier }) => chance(otherProbability, otherBrier),
        },
        { head: say("Gap"), kind: "figure", cell: ({ brier, otherBrier }) => gap(brier - otherBrier) },
      ]}
    />
  );
}
