// A page for each month that links to its files. A static host lists no folders, and `wget` finds only what is linked.
import type { ReactElement } from "react";
import { memoized } from "../../contract/memoized.js";
import { dateOf, dayMs, toMs } from "../../contract/units.js";
import type { LedgerIndexJson } from "../../record/documents/ledger-index.js";
import { ledgerPath, resultsPath, sealedPath } from "../../record/export-paths.js";
import { groupBy } from "../../record/stats/aggregate.js";
import { capitalised } from "../../text/format.js";
import { Page } from "../components/frame.js";
import { htmlPages, Link, useWords } from "../components/page.js";
import { Heading, Section } from "../components/parts.js";
import { Table } from "../components/table.js";
import { monthPath, sitePaths, sweepPath } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";

export interface MonthFiles {
  month: string;
  hasLedgerFile: boolean;
  sweepDates: string[];
  stamps: LedgerIndexJson["stamps"];
}

/** Oldest first. */
export function monthFilesOf({ ledger, sweeps }: SiteData): MonthFiles[] {
  const monthOfDay = memoized((day: number) => dateOf(day * dayMs).slice(0, 7));
  const stamps = groupBy(ledger?.stamps ?? [], ({ time }) => monthOfDay(Math.floor(toMs(time) / dayMs)));
  const days = groupBy(sweeps, ({ date }) => date.slice(0, 7));
  const ledgerMonths = ledger?.files.flatMap((path) => /\d{4}-\d\d/.exec(path) ?? []) ?? [];
  return [...new Set([...ledgerMonths, ...days.keys(), ...stamps.keys()])].sort().map((month) => ({
    month,
    hasLedgerFile: ledgerMonths.includes(month),
    sweepDates: days.get(month)?.map(({ date }) => date) ?? [],
    stamps: stamps.get(month) ?? [],
  }));
}

export function filesPages(site: SiteData): SiteFile[] {
  const { masthead } = site;
  return monthFilesOf(site).flatMap((files) =>
    htmlPages({ path: monthPath("files", files.month), masthead }, files, Files),
  );
}

export function FileLink({ path }: { path: string }): ReactElement {
  return (
    <Link to={path}>
      <code>{path.split("/").at(-1)}</code>
    </Link>
  );
}

function Files({ month, hasLedgerFile, sweepDates, stamps }: MonthFiles): ReactElement {
  const words = useWords();
  const title = `The files of ${words.month(month)}`;
  const summary = "The month’s part of the record, as it was published.";
  return (
    <Page title={title} description={summary} section={sitePaths.data}>
      <Heading kind="Data" title={title}>
        {summary}
      </Heading>
      {hasLedgerFile && (
        <Section title="The ledger">
          <p>
            <FileLink path={ledgerPath(month)} /> has a line for each thing that happened.
          </p>
        </Section>
      )}
      {sweepDates.length > 0 && (
        <Section title="The sweeps">
          <Table
            label="Each sweep’s files"
            rows={sweepDates}
            columns={[
              { head: "Sweep", cell: (date) => <Link to={sweepPath(date)}>{words.shortDate(date)}</Link> },
              { head: "Sealed file", cell: (date) => <Link to={sealedPath(date)}>Forecasts</Link> },
              { head: "Results file", cell: (date) => <Link to={resultsPath(date)}>Results</Link> },
            ]}
          />
        </Section>
      )}
      {stamps.length > 0 && (
        <Section title="The timestamps" about="Each is an authority’s signature on a line of the ledger and the time.">
          <Table
            label="Each timestamp"
            rows={stamps}
            columns={[
              { head: "Line", cell: ({ seq }) => seq },
              { head: "Stamp", cell: ({ authority, file }) => <Link to={file}>{capitalised(authority)}</Link> },
              { head: "Time", cell: ({ time }) => words.moment(toMs(time)) },
            ]}
          />
        </Section>
      )}
    </Page>
  );
}
