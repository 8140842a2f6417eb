import type { ReactElement } from "react";
import { englishWords } from "../language/words.js";
import { useWords } from "./page.js";
import { WithNote } from "./parts.js";
import { roundColumn as columnIn, RoundResult, type RoundSummary } from "./round-summary.js";
import { Table } from "./table.js";

export { type RoundSummary, roundSummaryOf } from "./round-summary.js";
export const roundColumn = columnIn(englishWords);

export function RoundList({ rounds }: { rounds: RoundSummary[] }): ReactElement {
  const words = useWords();
  const { say } = words;
  if (rounds.length === 0) return <p>{say("No round has been played yet.")}</p>;
  const tally = ({ winner, agentsRight, agents }: RoundSummary): string | null =>
    winner && say("{right, number} of {agents, number} right", { right: agentsRight, agents });
  return (
    <Table
      label={say("Betting rounds")}
      rows={rounds}
      columns={[
        columnIn(words),
        {
          head: say("Result"),
          cell: (round) => (
            <WithNote note={tally(round)}>
              <RoundResult round={round} />
            </WithNote>
          ),
        },
      ]}
    />
  );
}
