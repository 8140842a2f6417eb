import type { ReactElement, ReactNode } from "react";
import { dateOf } from "../../contract/units.js";
import { ledgerPath, paths, resultsPath, schemaPath, sealedPath, transcriptsDir } from "../../record/export-paths.js";
import { noFigure } from "../../text/format.js";
import { type Message, message } from "../../text/message.js";
import { Command } from "../components/command.js";
import { Page } from "../components/frame.js";
import { MonthLinks } from "../components/month-links.js";
import { commaList, each, htmlPages, Link, linkTo, usePlace, useWords } from "../components/page.js";
import { Heading, Section } from "../components/parts.js";
import { Table } from "../components/table.js";
import { forecastYearsOf } from "../csv.js";
import { betMeanings, type ColumnMeaning, outcomeMeanings, scoreMeanings, standingMeanings } from "../csv-meanings.js";
import { englishWords } from "../language/words.js";
import { forecastsCsvPath, scoresCsvPath, sitePaths } from "../paths.js";
import type { Masthead, SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { FileLink, monthFilesOf } from "./files.js";

interface DataFile {
  /** With a capital letter, it is a pattern of many files, and no link. */
  path: string;
  holds: Message;
  schema?: string;
}

const files: DataFile[] = [
  { path: paths.metrics, holds: message("The headline tables, with each agent’s usage and cost"), schema: "metrics" },
  {
    path: paths.leaderboard,
    holds: message("Betting by season, model and category, and forecasts against the crowd"),
    schema: "leaderboard",
  },
  { path: paths.sealList, holds: message("Each sweep’s hash and times"), schema: "sealed" },
  { path: sealedPath("DATE"), holds: message("A sweep’s sealed forecasts"), schema: "forecasts" },
  { path: resultsPath("DATE"), holds: message("A sweep’s results and scores"), schema: "results" },
  { path: paths.rounds, holds: message("Every betting round"), schema: "rounds" },
  { path: paths.reports, holds: message("A summary of each week"), schema: "reports" },
  { path: paths.methodology, holds: message("The rules, prompts, agents and changelog"), schema: "methodology" },
  { path: paths.incidents, holds: message("Every incident"), schema: "incidents" },
  { path: paths.audit, holds: message("Who did what, and why"), schema: "audit" },
  {
    path: `${transcriptsDir}/…/AGENT.txt`,
    holds: message("A run’s prompt and output. Its sweep’s or round’s page leads to it"),
  },
];

const ledgerFiles: DataFile[] = [
  { path: paths.ledger, holds: message("The ledger’s newest line, files and timestamps"), schema: "ledger" },
  { path: ledgerPath("MONTH"), holds: message("A month of the ledger"), schema: "ledger-line" },
  { path: "data/stamps/LINE-AUTHORITY.tsr", holds: message("A timestamp, as its authority sent it") },
];

interface DataProps {
  years: string[];
  months: string[];
  hasLedger: boolean;
  date: string;
}

export function dataPage(site: SiteData): SiteFile[] {
  const props: DataProps = {
    years: forecastYearsOf(site),
    months: monthFilesOf(site).map(({ month }) => month),
    hasLedger: site.ledger !== null,
    date: dateOf(site.updatedAtMs),
  };
  return htmlPages({ path: sitePaths.data, masthead: site.masthead }, props, Data);
}

function Data({ years, months, hasLedger, date }: DataProps): ReactElement {
  const { masthead, words } = usePlace();
  const { say, rich } = words;
  const title = say("Download the data");
  const summary = say("Every figure on this site comes from these files, which anyone may download.");
  return (
    <Page title={title} description={summary} section={sitePaths.data}>
      <Heading title={title}>{summary}</Heading>
      <Spreadsheets years={years} />
      <Section
        title={say("Every file")}
        about={rich(
          "Times are in seconds since the start of 1970. A later release may add keys, and never removes one or changes its type. One command <link>downloads them all</link>.",
          { link: linkTo(sitePaths.verify) },
        )}
      >
        <Table
          label={say("Every file")}
          stacked
          rows={hasLedger ? [...files, ...ledgerFiles] : files}
          columns={[
            {
              head: say("File"),
              cell: ({ path }) => <code>{/[A-Z]/.test(path) ? path : <Link to={path}>{path}</Link>}</code>,
            },
            { head: say("What it holds"), kind: "wide", cell: ({ holds }) => say(holds) },
            {
              head: say("Schema"),
              kind: "wide",
              cell: ({ schema }) => (schema ? <FileLink path={schemaPath(schema)} /> : noFigure),
            },
          ]}
        />
      </Section>
      {months.length > 0 && (
        <Section
          title={say("Files by month")}
          about={say("Each month’s sealed forecasts, results, ledger and timestamps.")}
        >
          <MonthLinks list="files" months={months} />
        </Section>
      )}
      <Section
        title={say("To cite it")}
        about={say("The questions and prices come from the exchange on which each market is listed.")}
      >
        <Command>{citationOf(masthead, date)}</Command>
      </Section>
    </Page>
  );
}

function Spreadsheets({ years }: Pick<DataProps, "years">): ReactElement {
  const { say, rich } = useWords();
  return (
    <Section
      title={say("For a spreadsheet")}
      about={rich(
        "The <code>scores</code> files open in Excel as they are. Import the others as <code>UTF-8</code>, or some text will be garbled. Text that could run as a formula has an apostrophe in front.",
      )}
    >
      <dl className="list">
        <Spreadsheet title={say("Standings")} files={[sitePaths.standingsCsv]} meanings={standingMeanings}>
          {say("A row for each agent.")}
        </Spreadsheet>
        <Spreadsheet title={say("Forecasts")} files={years.map(scoresCsvPath)} meanings={scoreMeanings}>
          {rich(
            "A row for each forecast. Over all years, the mean of an agent’s <code>brier</code> where <code>counts</code> is <code>true</code> is its published Brier score.",
          )}
        </Spreadsheet>
        <Spreadsheet title={say("Forecasts by outcome")} files={years.map(forecastsCsvPath)} meanings={outcomeMeanings}>
          {rich(
            "A row for each outcome of each forecast. Do not average <code>brier</code> here, since it is repeated for each outcome.",
          )}
        </Spreadsheet>
        <Spreadsheet title={say("Bets")} files={[paths.bets]} meanings={betMeanings}>
          {say("A row for each agent in each round.")}
        </Spreadsheet>
      </dl>
    </Section>
  );
}

interface SpreadsheetProps {
  title: string;
  files: string[];
  meanings: ColumnMeaning[];
  children: ReactNode;
}

function Spreadsheet({ title, files, meanings, children }: SpreadsheetProps): ReactNode {
  const { say } = useWords();
  if (files.length === 0) return null;
  return (
    <div>
      <dt>{title}</dt>
      <dd>
        <p>{children}</p>
        <p className="links">
          {each(files, (path) => (
            <FileLink path={path} />
          ))}
        </p>
        <details>
          <summary>{say("What each column means")}</summary>
          <dl className="terms">
            {each(meanings, ([names, meaning]) => (
              <div>
                <dt>
                  {commaList(names.split(" "), (name) => (
                    <code>{name}</code>
                  ))}
                </dt>
                <dd>{say(meaning)}</dd>
              </div>
            ))}
          </dl>
        </details>
      </dd>
    </div>
  );
}

/** In English on every page, so that all who cite the benchmark name one work. */
function citationOf({ benchmark, rehearsal, operator, rootAddress }: Masthead, date: string): string {
  const title = `${benchmark}${rehearsal ? " (a rehearsal)" : ""}: AI agents’ forecasts against a prediction market`;
  return [
    `${operator ?? benchmark} (${date.slice(0, 4)})`,
    title,
    `Data as of ${englishWords.longDate(date)}`,
    rootAddress ?? "",
  ]
    .join(". ")
    .trim();
}
