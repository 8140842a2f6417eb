import type { ReactElement } from "react";
import { dateOf } from "../../contract/units.js";
import { groupBy } from "../../record/stats/aggregate.js";
import { formatTime } from "../../text/format.js";
import type { ListedQuestion } from "../data/questions.js";
import { questionAnchor, roundPath, sweepPath } from "../paths.js";
import { MarketResult } from "./market-result.js";
import { AsWritten, commaList, each, Link, useWords } from "./page.js";
import { Section, WithNote } from "./parts.js";
import { type Column, Table } from "./table.js";

/** A table for each day of close. A month has a thousand rows, so a row repeats nothing that its heading says. */
export function QuestionList({ questions }: { questions: ListedQuestion[] }): ReactElement {
  const { say, longDate } = useWords();
  if (questions.length === 0) return <p>{say("No question has been asked yet.")}</p>;
  const columns: Column<ListedQuestion>[] = [
    { head: say("Question"), cell: (entry) => <Question {...entry} /> },
    { head: say("Closes (UTC)"), cell: ({ closesAtMs }) => formatTime(closesAtMs).slice(0, "HH:MM".length) },
    { head: say("Result"), cell: ({ state, winner }) => <MarketResult state={state} winner={winner} /> },
  ];
  return (
    <div className="questions">
      {each([...groupBy(questions, ({ closesAtMs }) => dateOf(closesAtMs))], ([date, own]) => (
        <Section title={longDate(date)}>
          <Table label={longDate(date)} rows={own} columns={columns} />
        </Section>
      ))}
    </div>
  );
}

/** The question leads to its first sweep, or else its first round. The note has every round, and any later or void sweep. */
function Question({ question, outcomes, sweepRows, rounds }: ListedQuestion): ReactElement {
  const { say, shortDate } = useWords();
  const marked = (label: string, isVoid: boolean): string => (isVoid ? `${label} (${say("Void")})` : label);
  const toSweeps = sweepRows.map(({ date, position, isVoid }, place) => ({
    label: (place > 0 || isVoid) && marked(say("Sweep of {date}", { date: shortDate(date) }), isVoid),
    to: sweepPath(date),
    anchor: questionAnchor(position),
  }));
  const toRounds = rounds.map(({ id, isVoid }) => ({
    label: marked(say("Round {id}", { id }), isVoid),
    to: roundPath(id),
    anchor: undefined,
  }));
  const links = [...toSweeps, ...toRounds];
  const [first, others] = [links[0], links.filter(({ label }) => label)];
  const note = commaList(others, ({ to, anchor, label }) => (
    <Link to={to} anchor={anchor}>
      {label}
    </Link>
  ));
  return (
    <WithNote note={others.length > 0 && note}>
      <Link to={first?.to ?? ""} anchor={first?.anchor}>
        {question.trim() ? <AsWritten>{question}</AsWritten> : say("Question")}
      </Link>
      {outcomes.length > 0 && (
        <small>
          <AsWritten>{outcomes.join(" / ")}</AsWritten>
        </small>
      )}
    </WithNote>
  );
}
