import type { ReactElement } from "react";
import { dateOf } from "../../contract/units.js";
import type { PublicRound } from "../../record/facts/round.js";
import { resultOf } from "../../record/stats/round-outcome.js";
import { formatShortDate } from "../../text/calendar.js";
import { phrases } from "../../text/phrases.js";
import { roundPath } from "../paths.js";
import { exhibitionWords, roundResultWords } from "../words.js";
import { Link } from "./page.js";
import { WithNote } from "./parts.js";
import { type Column, Table } from "./table.js";

export interface RoundSummary {
  roundId: number;
  date: string;
  question: string;
  exhibition: string | null;
  result: string;
  /** `3 of 4 right`, once there is a winner. */
  tally: string | null;
}

export function roundSummaryOf(round: PublicRound): RoundSummary {
  const right = round.entries.filter(({ score }) => score?.won).length;
  return {
    roundId: round.id,
    date: dateOf(round.startedAtMs),
    question: round.market.question,
    exhibition: exhibitionWords(round),
    result: roundResultWords(round),
    tally: resultOf(round)?.winner ? `${right} of ${round.entries.length} right` : null,
  };
}

export const roundColumn: Column<RoundSummary> = {
  head: "Question",
  cell: ({ roundId, date, question, exhibition }) => (
    <WithNote note={phrases(`Round ${roundId}`, formatShortDate(date), exhibition)}>
      <Link to={roundPath(roundId)}>{question.trim() || `Round ${roundId}`}</Link>
    </WithNote>
  ),
};

export function RoundList({ rounds }: { rounds: RoundSummary[] }): ReactElement {
  if (rounds.length === 0) return <p>No round has been played yet.</p>;
  return (
    <Table
      label="Betting rounds"
      rows={rounds}
      columns={[
        roundColumn,
        { head: "Result", cell: ({ result, tally }) => <WithNote note={tally}>{result}</WithNote> },
      ]}
    />
  );
}
