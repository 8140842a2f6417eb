import type { SourcesReport } from "../../contract/sources.js";
import { formatGrouped } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { phrases } from "../../text/phrases.js";
import { indexingWords, roundOrSweepWords, runningWords } from "../../text/search.js";
import { blindSpotWords, evidenceWords, flaggedWords, noSourceWords } from "../../text/sources.js";
import { spread } from "../layout/fit.js";
import { bad, dim, heading, joined, type Line, plain, strong, warn } from "../layout/line.js";
import { layOut, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Column, numberColumn, table } from "../layout/table.js";
import { runRoute } from "./links.js";
import { type Context, type Page, type Section, type SourcesRoute, sectionOf, whenLoaded } from "./page.js";
import { agentColumn, agentName, playsCacheKey } from "./record-spans.js";

type Use = SourcesReport["uses"][number];

const flag = (isFlagged: boolean): Line => (isFlagged ? [bad("FLAGGED ")] : []);

export function sourcesPage(route: SourcesRoute, context: Context): Page {
  const { queries, status, limit, width } = context;
  const { agent, runId, host } = route;
  const report = queries.readCached(`${playsCacheKey(status)} ${limit}`, "sources", { agent, runId, host, limit });
  return whenLoaded(report, (sources) => {
    const whose = runId === undefined ? agent && agentName(status, agent).text : `run ${runId}`;
    const title = [heading("Sources  "), strong(phrases(host, whose) || "every run")];
    return {
      kind: "list",
      intro: [spread(title, [dim(evidenceWords)], width), ...layOut(notesOn(sources, route), width), []],
      sections: sectionsOf(sources, route, context),
    };
  });
}

function notesOn(sources: SourcesReport, { host }: SourcesRoute): Paragraph[] {
  const { indexing, agents, running } = sources;
  const progress = indexing ? [paragraph(warn(indexingWords(indexing)))] : [];
  if (host) return progress;
  const tone = agents.some(({ flagged }) => flagged > 0) ? bad : plain;
  const verdict = [tone(flaggedWords(sources)), dim(runningWords(running))];
  return [...progress, paragraph(joined(verdict, plain(" "))), paragraph(dim(blindSpotWords))];
}

function sectionsOf(sources: SourcesReport, route: SourcesRoute, context: Context): Section[] {
  const { totals } = sources;
  const outOf = (total: number, section: Section): Section => ({
    ...section,
    scope: total > 0 ? formatGrouped(total) : "",
    hasMore: section.rows.length >= context.limit && section.rows.length < total,
  });
  const uses = (title: string): Section => outOf(totals.uses, usesSection(title, sources.uses, context));
  if (route.host) return [{ ...uses("Uses"), whenEmpty: noSourceWords(sources, route.host) }];
  const hosts = {
    ...outOf(totals.hosts, hostsSection(sources, route, context)),
    whenEmpty: totals.searches > 0 ? undefined : noSourceWords(sources),
  };
  if (route.runId !== undefined) return [hosts, uses("Uses")];
  const searches = sources.searches.map(
    ({ query, ...run }): Use => ({ ...run, kind: "search", text: query, host: null, flagged: false }),
  );
  return [
    ...(route.agent ? [] : [agentsSection(sources, context)]),
    hosts,
    uses("Flagged uses"),
    outOf(totals.searches, usesSection("Searches", searches, context)),
  ];
}

function agentsSection({ agents }: SourcesReport, context: Context): Section {
  type Row = SourcesReport["agents"][number];
  const columns: Column<Row>[] = [
    agentColumn(context),
    numberColumn(heads.runs, ({ runs }) => runs, String),
    numberColumn("Searches", ({ searches }) => searches, String),
    numberColumn("Addresses", ({ addresses }) => addresses, String),
    numberColumn(
      "Flagged",
      ({ flagged }) => flagged,
      (count) => (count > 0 ? bad : dim)(String(count)),
    ),
  ];
  const rows = agents.toSorted((a, b) => b.flagged - a.flagged);
  return sectionOf("By agent", table(rows, columns, context.width), {
    id: ({ agent }) => `agent ${agent}`,
    target: ({ agent }) => ({ opens: { name: "sources", agent } }),
  });
}

function hostsSection({ hosts }: SourcesReport, route: SourcesRoute, { status, width }: Context): Section {
  const columns: Column<SourcesReport["hosts"][number]>[] = [
    {
      title: "Host",
      shrinksTo: 40,
      cell: ({ host, flagged }) => [...flag(flagged), plain(host)],
      value: ({ host }) => host,
    },
    numberColumn("Uses", ({ count }) => count, String),
    {
      title: "Agents",
      shrinksTo: 20,
      cell: ({ agents }) =>
        joined(
          agents.map((agent) => agentName(status, agent)),
          dim(", "),
        ),
    },
  ];
  return sectionOf("By host", table(hosts, columns, width), {
    id: ({ host }) => `host ${host}`,
    target: ({ host }) => ({ opens: { ...route, host } }),
  });
}

function usesSection(title: string, uses: Use[], context: Context): Section {
  const columns: Column<Use>[] = [
    { title: heads.date, cell: ({ date }) => dim(date) },
    agentColumn(context),
    { title: "How", cell: ({ kind }) => dim(kind) },
    { title: "Address or query", shrinksTo: 52, cell: ({ text, flagged }) => [...flag(flagged), plain(text)] },
    { title: "Play", optional: true, cell: (use) => dim(roundOrSweepWords(use)) },
  ];
  return sectionOf(title, table(uses, columns, context.width), {
    id: ({ runId, eventIndex, text }) => `${title} ${runId} ${eventIndex} ${text}`,
    target: (use) => ({
      opens: runRoute(use, { eventIndex: use.eventIndex, term: use.host ?? use.text }),
      copies: () => use.text,
    }),
    detail: (use) => [paragraph(dim(phrases(`run ${use.runId}`, roundOrSweepWords(use)))), paragraph(use.text)],
  });
}
