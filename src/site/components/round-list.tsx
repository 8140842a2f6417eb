import type { ReactElement } from "react";
import { MarketResult } from "./market-result.js";
import { useWords } from "./page.js";
import { WithNote } from "./parts.js";
import { endingOf, type RoundSummary, roundColumn } from "./round-summary.js";
import { Table } from "./table.js";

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
        roundColumn(words),
        {
          head: say("Result"),
          cell: (round) => (
            <WithNote note={tally(round)}>
              <MarketResult {...endingOf(round)} />
            </WithNote>
          ),
        },
      ]}
    />
  );
}
