import type { ReactElement, ReactNode } from "react";
import { capitalised, noFigure } from "../../text/format.js";
import { namedPairVerdictWords } from "../../text/pairs.js";
import { formatDifference } from "../../text/standings.js";
import { gapColumn } from "../charts/gap-bars.js";
import type { Match, Standing } from "../figures/standings.js";
import { gapRange } from "../words.js";
import { commaList, Link } from "./page.js";
import { AgentLink, WithNote } from "./parts.js";
import { Table } from "./table.js";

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
            strict: interval,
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
          cell: (match) =>
            match.winner ? (
              <strong>{matchWords(match)}</strong>
            ) : match.interval ? (
              "Too close to call"
            ) : (
              "Too early to call"
            ),
        },
      ]}
    />
  );
}

/** A row for each agent, for a field with too many pairs to list. */
export function RivalsTable({ matches, standings }: { matches: Match[]; standings: Standing[] }): ReactElement {
  const rivals = (key: string, isListed: (match: Match) => boolean): ReactNode => {
    const listed = matches.filter((match) => match.a === key && isListed(match));
    return listed.length === 0 ? noFigure : commaList(listed, ({ path, names }) => <Link to={path}>{names[1]}</Link>);
  };
  return (
    <Table
      label="Head to head"
      stacked
      rows={standings.map(({ contestant }) => contestant).filter(({ key }) => matches.some(({ a }) => a === key))}
      columns={[
        { head: "Agent", cell: ({ key, name, color }) => <AgentLink agent={key} name={name} color={color} /> },
        { head: "Beats", kind: "wide", cell: ({ key }) => rivals(key, ({ a, winner }) => winner === a) },
        { head: "Too close to call", kind: "wide", cell: ({ key }) => rivals(key, ({ winner }) => winner === null) },
        { head: "Loses to", kind: "wide", cell: ({ key }) => rivals(key, ({ b, winner }) => winner === b) },
      ]}
    />
  );
}

/** A name keeps its own letter case at the start of the sentence. */
export function matchWords(match: Match): string {
  const words = namedPairVerdictWords(match, match.names);
  return match.winner ? words : capitalised(words);
}
