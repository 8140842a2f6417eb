import type { ReactElement, ReactNode } from "react";
import type { PairVerdict } from "../../contract/standings.js";
import { pairVerdictOf } from "../../contract/standings.js";
import { noFigure } from "../../text/format.js";
import { type Message, message } from "../../text/message.js";
import { gapColumn } from "../charts/gap-bars.js";
import type { Match, Standing } from "../data/standings.js";
import { pairMargins } from "../margins.js";
import { matchVerdict, undecidedWords } from "../verdict.js";
import { commaList, Link, useWords } from "./page.js";
import { AgentLink, WithNote } from "./parts.js";
import type { Column } from "./table.js";
import { Table } from "./table.js";

const verdictHeads: Record<PairVerdict, Message> = {
  beats: message("Beats"),
  ...undecidedWords,
  loses: message("Loses to"),
};

/** A row for each pair, with the gap between the first and the second. */
export function MatchTable({ matches, standings }: { matches: Match[]; standings: Standing[] }): ReactElement {
  const words = useWords();
  const { say } = words;
  const colorOf = (key: string): string =>
    standings.find(({ contestant }) => contestant.key === key)?.contestant.color ?? "";
  return (
    <Table
      label={say("Head to head")}
      stacked
      rows={matches}
      columns={[
        {
          head: say("Pair"),
          cell: ({ path, names: [first, second] }) => (
            <Link to={path}>{say("{first} against {second}", { first, second })}</Link>
          ),
        },
        gapColumn({
          head: say("The first agent’s gap to the second, as a chart"),
          zero: say("level"),
          rows: matches,
          barOf: ({ a, meanDiff, interval }) => ({
            gap: meanDiff,
            likely: null,
            sequence: interval,
            color: colorOf(a),
            label: words.gap(meanDiff),
          }),
        }),
        {
          head: say("Gap"),
          kind: "wide",
          cell: (match) => <WithNote note={pairMargins(match, words).sequence}>{words.gap(match.meanDiff)}</WithNote>,
        },
        {
          head: say("Verdict"),
          kind: "wide",
          cell: (match) => (match.winner ? <strong>{matchVerdict(match, words)}</strong> : matchVerdict(match, words)),
        },
      ]}
    />
  );
}

/** A row for each agent, for a field with too many pairs to list. */
export function RivalsTable({ matches, standings }: { matches: Match[]; standings: Standing[] }): ReactElement {
  const { say } = useWords();
  const verdicts = (Object.keys(verdictHeads) as PairVerdict[]).filter(
    (each) => ["beats", "too-close", "loses"].includes(each) || matches.some((match) => pairVerdictOf(match) === each),
  );
  const rivals = (key: string, verdict: PairVerdict): ReactNode => {
    const listed = matches.filter((match) => match.a === key && pairVerdictOf(match) === verdict);
    return listed.length === 0 ? noFigure : commaList(listed, ({ path, names }) => <Link to={path}>{names[1]}</Link>);
  };
  return (
    <Table
      label={say("Head to head")}
      stacked
      rows={standings.map(({ contestant }) => contestant).filter(({ key }) => matches.some(({ a }) => a === key))}
      columns={[
        { head: say("Agent"), cell: ({ key, name, color }) => <AgentLink agent={key} name={name} color={color} /> },
        ...verdicts.map(
          (verdict): Column<Standing["contestant"]> => ({
            head: say(verdictHeads[verdict]),
            kind: "wide",
            cell: ({ key }) => rivals(key, verdict),
          }),
        ),
      ]}
    />
  );
}
