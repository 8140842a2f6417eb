import type { ReactElement, ReactNode } from "react";
import { noFigure } from "../../text/format.js";
import { message } from "../../text/message.js";
import type { ListedSweep } from "../data/listed-sweep.js";
import { sweepPath } from "../paths.js";
import { each, Link, useWords } from "./page.js";
import { WithNote } from "./parts.js";
import { Table } from "./table.js";

const exclusionWords = { void: message("Void"), "pre-season": message("pre-season") };

export function SweepList({ sweeps }: { sweeps: ListedSweep[] }): ReactElement {
  const { say, shortDate, gap } = useWords();
  if (sweeps.length === 0) return <p>{say("No sweep has been sealed yet.")}</p>;
  return (
    <Table
      label={say("Sweeps")}
      rows={sweeps}
      columns={[
        {
          head: say("Day"),
          cell: ({ date, exclusion }) => (
            <WithNote note={exclusion && say(exclusionWords[exclusion])}>
              <Link to={sweepPath(date)}>{shortDate(date)}</Link>
            </WithNote>
          ),
        },
        {
          head: say("Scored"),
          kind: "figure",
          cell: ({ scored, questions }) => say("{part, number} of {whole, number}", { part: scored, whole: questions }),
        },
        { head: say("Best that day"), cell: (sweep) => <Best {...sweep} /> },
        { head: say("Its gap"), kind: "figure", cell: ({ best }) => (best ? gap(best.gap) : noFigure) },
      ]}
    />
  );
}

function Best({ best, scored }: ListedSweep): ReactNode {
  const { say } = useWords();
  if (!best) return noFigure;
  return each(best.runs, ({ name, isDuel, scored: answered }) => (
    <p>
      <WithNote
        note={answered < scored && say("answered only {answered, number} of {scored, number}", { answered, scored })}
      >
        {isDuel ? say("{model} (duel)", { model: name }) : name}
      </WithNote>
    </p>
  ));
}
