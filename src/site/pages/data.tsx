import type { ReactElement } from "react";
import { dateOf } from "../../contract/units.js";
import { ledgerDir, paths, resultsDir, schemaPath, sealedDir } from "../../record/export-paths.js";
import { formatLongDate } from "../../text/calendar.js";
import { noFigure } from "../../text/format.js";
import { Page } from "../components/frame.js";
import { each, htmlPages, Link } from "../components/page.js";
import { Facts, Heading, Section } from "../components/parts.js";
import { Table } from "../components/table.js";
import { forecastYearsOf } from "../csv.js";
import { forecastsCsvPath, sitePaths } from "../paths.js";
import type { Masthead, SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";

const summary = "Every figure on this site comes from these files, as CSV for a spreadsheet and as JSON with schemas.";

interface DataFile {
  path: string;
  holds: string;
  schema?: string;
  /** For a folder, the page that links to each of its files. */
  listedAt?: string;
}

const files: DataFile[] = [
  { path: paths.metrics, holds: "The headline tables, with each agent’s tokens and cost", schema: "metrics" },
  {
    path: paths.leaderboard,
    holds: "Betting by season, model and category, and contrarian forecasts",
    schema: "leaderboard",
  },
  { path: paths.sealList, holds: "Each sweep’s hash and times", schema: "sealed" },
  { path: `${sealedDir}/`, holds: "Each sweep’s sealed forecasts", schema: "forecasts", listedAt: sitePaths.sweeps },
  { path: `${resultsDir}/`, holds: "Each sweep’s results and scores", schema: "results", listedAt: sitePaths.sweeps },
  { path: paths.rounds, holds: "Every betting round", schema: "rounds" },
  { path: paths.reports, holds: "A summary of each week", schema: "reports" },
  { path: paths.methodology, holds: "The rules, prompts, agents and changelog", schema: "methodology" },
  { path: paths.incidents, holds: "Every incident", schema: "incidents" },
  { path: paths.audit, holds: "Who did what, and why", schema: "audit" },
  { path: "transcripts/", holds: "Each run’s prompt and output", listedAt: sitePaths.rounds },
];

const ledgerFiles: DataFile[] = [
  { path: paths.ledger, holds: "The ledger’s head, files and timestamps", schema: "ledger" },
  { path: `${ledgerDir}/`, holds: "The ledger, a file to a month", schema: "ledger-line", listedAt: paths.ledger },
  { path: "data/stamps/", holds: "Each timestamp, as its authority sent it", listedAt: paths.ledger },
];

interface DataProps {
  masthead: Masthead;
  years: string[];
  /** Null in format 1. */
  ledgerPaths: string[] | null;
  date: string;
}

export function dataPage(site: SiteData): SiteFile[] {
  const { masthead, ledger, updatedAtMs } = site;
  const props = {
    masthead,
    years: forecastYearsOf(site),
    ledgerPaths: ledger?.files ?? null,
    date: dateOf(updatedAtMs),
  };
  return htmlPages({ path: sitePaths.data, masthead }, props, Data);
}

function Data({ masthead, years, ledgerPaths, date }: DataProps): ReactElement {
  const download = (path: string): ReactElement => <Link to={path}>{path.split("/").at(-1)}</Link>;
  const downloads = (listed: string[]): ReactElement => <p className="links">{each(listed, download)}</p>;
  return (
    <Page title="Download the data" description={summary} section={sitePaths.data}>
      <Heading title="Download the data">{summary}</Heading>
      <Section title="For a spreadsheet">
        <Facts
          look="list"
          facts={[
            ["The standings", download(sitePaths.standingsCsv)],
            ["All forecasts", years.length > 0 ? downloads(years.map(forecastsCsvPath)) : "There are none yet."],
            ["All bets", download(paths.bets)],
          ]}
        />
      </Section>
      <Section
        title="Every file"
        about="Times are Unix seconds. A later release may add keys, and never removes one or changes its type."
      >
        <Table
          label="The files of the export"
          stacked
          rows={ledgerPaths ? [...files, ...ledgerFiles] : files}
          columns={[
            { head: "File", cell: ({ path, listedAt }) => <Link to={listedAt ?? path}>{path}</Link> },
            { head: "Holds", kind: "wide", cell: ({ holds }) => holds },
            { head: "Schema", kind: "wide", cell: ({ schema }) => (schema ? download(schemaPath(schema)) : noFigure) },
          ]}
        />
        {ledgerPaths && ledgerPaths.length > 0 && (
          <Facts look="list" facts={[["The ledger", downloads(ledgerPaths)]]} />
        )}
      </Section>
      <Section
        title="To cite it"
        about="The questions and prices come from the exchange on which each market is listed."
      >
        <pre className="command">{citationOf(masthead, date)}</pre>
      </Section>
    </Page>
  );
}

function citationOf({ benchmark, rehearsal, operator, rootAddress }: Masthead, date: string): string {
  const title = `${benchmark}${rehearsal ? " (a rehearsal)" : ""}: AI agents’ forecasts against a prediction market`;
  return [
    `${operator ?? benchmark} (${date.slice(0, 4)})`,
    title,
    `Data as of ${formatLongDate(date)}`,
    rootAddress ?? "",
  ]
    .join(". ")
    .trim();
}
