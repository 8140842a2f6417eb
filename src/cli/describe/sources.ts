import type { SourcesReport, UsingRun } from "../../contract/sources.js";
import { formatGrouped } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { runningWords } from "../../text/search.js";
import { blindSpotWords, evidenceWords, flaggedWords, noSourceWords, watchedWords } from "../../text/sources.js";
import { paragraphs } from "./layout.js";
import { type Column, table } from "./table.js";
import { outputWidth, wrappedLines, wrappedTable } from "./wrapped.js";

export interface SourcesView {
  /** The host that was asked for. */
  host?: string;
  /** One host or one run was asked for, so `uses` has more than the flagged ones. */
  hasEveryUse: boolean;
}

const runColumns: Column<UsingRun>[] = [
  { head: heads.date, cell: ({ date }) => date },
  { head: heads.agent, cell: ({ agent }) => agent },
  { head: "Run", cell: ({ runId }) => runId, right: true },
];

function flagColumns(rows: { flagged: boolean }[]): Column<{ flagged: boolean }>[] {
  return rows.some(({ flagged }) => flagged) ? [{ head: "", cell: ({ flagged }) => (flagged ? "!" : "") }] : [];
}

/** What is flagged comes last, where a terminal leaves it in view. */
export function describeSources(report: SourcesReport, { host, hasEveryUse }: SourcesView): string {
  const { hosts, searches, uses, agents, totals, running, watched } = report;
  const isEmpty = hosts.length === 0 && searches.length === 0;
  const section = (title: string, shown: number, total: number, rows: () => string): string =>
    shown === 0
      ? ""
      : `${title}${shown < total ? ` (${shown} of ${formatGrouped(total)}; --limit shows more)` : ""}\n${rows()}`;
  return paragraphs(
    isEmpty ? wrappedLines(noSourceWords(report, host)) : agentTable(agents),
    !hasEveryUse &&
      section("Searches, newest first", searches.length, totals.searches, () =>
        wrappedTable<(typeof searches)[number]>(searches, runColumns, { head: "Query", cell: ({ query }) => query }),
      ),
    section("Hosts, flagged (!) and most used first", hosts.length, totals.hosts, () => hostTable(hosts)),
    hosts.length < totals.hosts &&
      host === undefined &&
      wrappedLines("`--host odds` finds every host with that in its name."),
    section(`${hasEveryUse ? "Uses" : "Flagged uses"}, newest first`, uses.length, totals.uses, () =>
      wrappedTable<(typeof uses)[number]>(
        uses,
        [...flagColumns(uses), ...runColumns, { head: "How", cell: ({ kind }) => kind }],
        { head: "Address or query", cell: ({ text }) => text },
      ),
    ),
    wrappedLines(flaggedWords(report, host), watchedWords(watched), runningWords(running)),
    wrappedLines(`${evidenceWords} ${blindSpotWords}`),
  );
}

function agentTable(agents: SourcesReport["agents"]): string {
  return table(agents, [
    { head: heads.agent, cell: ({ agent }) => agent },
    { head: heads.runs, cell: ({ runs }) => runs, right: true },
    { head: "Searches", cell: ({ searches }) => searches, right: true },
    { head: "Addresses", cell: ({ addresses }) => addresses, right: true },
    { head: "Flagged", cell: ({ flagged }) => flagged, right: true },
  ]);
}

function hostTable(hosts: SourcesReport["hosts"]): string {
  return wrappedTable<SourcesReport["hosts"][number]>(
    hosts,
    [
      ...flagColumns(hosts),
      { head: "Host", cell: ({ host }) => host, maxWidth: Math.max(20, outputWidth() - 34) },
      { head: "Uses", cell: ({ count }) => count, right: true },
    ],
    { head: "Agents", cell: ({ agents }) => agents.join(", ") },
  );
}
