import type { ReactElement, ReactNode } from "react";
import type { PairVerdict } from "../../contract/standings.js";
import { pairVerdictOf } from "../../contract/standings.js";
import { capitalised, noFigure } from "../../text/format.js";
import { namedPairVerdictWords } from "../../text/pairs.js";
import { formatDifference } from "../../text/standings.js";
import { gapColumn } from "../charts/gap-bars.js";
import type { Match, Standing } from "../data/standings.js";
import { gapRange } from "../words.js";
import { commaList, Link } from "./page.js";
import { AgentLink, WithNote } from "./parts.js";
import type { Column } from "./table.js";
import { Table } from "./table.js";

const verdictHeads: Record<PairVerdict, string> = {
  beats: "Beats",
  "not-strict": "Not confirmed by the strict reading",
  "too-close": "Too close to call",
  "too-early": "Too early to call",
  loses: "Loses to",
};

/** A row for each pair, with the gap between the first and the second. */
export function MatchTable({ matches, standings }: { matches: Match[]; standings: Standing[] }): ReactElement {
  const colorOf = (key: string): string =>
    standings.find(({ contestant }) => contestant.key === key)?.contestant.color ?? "";
  return (
    <Table
      label="Head to head"
      stacked
      rows={matches}
      columns={[
        { head: "Pair", cell: ({ path, names }) => <Link to={path}>{names.join(" against ")}</Link> },
        gapColumn({
          head: "The first agent's gap to the second, as a chart",
          zero: "level",
          rows: matches,
          barOf: ({ a, meanDiff, interval }) => ({
            gap: meanDiff,
            likely: null,
            sequence: interval,
            color: colorOf(a),
            label: formatDifference(meanDiff),
          }),
        }),
        {
          head: "Gap",
          kind: "wide",
          cell: ({ meanDiff, interval }) => (
            <WithNote note={interval ? gapRange(interval) : "no margin yet"}>{formatDifference(meanDiff)}</WithNote>
          ),
        },
        {
          head: "Verdict",
          kind: "wide",
          cell: (match) => (match.winner ? <strong>{matchWords(match)}</strong> : verdictHeads[pairVerdictOf(match)]),
        },
      ]}
    />
  );
}

/** A row for each agent, for a field with too many pairs to list. */
export function RivalsTable({ matches, standings }: { matches: Match[]; standings: Standing[] }): ReactElement {
  const verdicts = (Object.keys(verdictHeads) as PairVerdict[]).filter(
    (each) => ["beats", "too-close", "loses"].includes(each) || matches.some((match) => pairVerdictOf(match) === each),
  );
  const rivals = (key: string, verdict: PairVerdict): ReactNode => {
    const listed = matches.filter((match) => match.a === key && pairVerdictOf(match) === verdict);
    return listed.length === 0 ? noFigure : commaList(listed, ({ path, names }) => <Link to={path}>{names[1]}</Link>);
  };
  return (
    <Table
      label="Head to head"
      stacked
      rows={standings.map(({ contestant }) => contestant).filter(({ key }) => matches.some(({ a }) => a === key))}
      columns={[
        { head: "Agent", cell: ({ key, name, color }) => <AgentLink agent={key} name={name} color={color} /> },
        ...verdicts.map(
          (verdict): Column<Standing["contestant"]> => ({
            head: verdictHeads[verdict],
            kind: "wide",
            cell: ({ key }) => rivals(key, verdict),
          }),
        ),
      ]}
    />
  );
}

/** A name keeps its own letter case at the start of the sentence. */
export function matchWords(match: Match): string {
  const words = namedPairVerdictWords(match, match.names);
  return match.winner ? words : capitalised(words);
}
