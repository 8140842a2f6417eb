import type { ReactElement, ReactNode } from "react";
import { isDuelKey } from "../../contract/records.js";
import { toProbabilities } from "../../contract/units.js";
import { resultsPath, sealedPath, sweepTranscriptPath } from "../../record/export-paths.js";
import type { ResultsJson } from "../../record/schemas/results.js";
import type { SealedContent } from "../../record/schemas/sealed.js";
import { meanOrNull } from "../../record/stats/aggregate.js";
import { formatLongDate, formatShortDate } from "../../text/calendar.js";
import { capitalised, formatPercent, noFigure } from "../../text/format.js";
import { phrases } from "../../text/phrases.js";
import { formatDifference } from "../../text/standings.js";
import { lostToInfrastructureWords, missedWord } from "../../text/sweeps.js";
import { each, htmlPage, Link, Page } from "../components/page.js";
import { Facts, Heading, Neighbours, Notice, Section, WithNote } from "../components/parts.js";
import { type Column, Table } from "../components/table.js";
import type { SealProof } from "../figures/seal-stamps.js";
import { agentPath, questionAnchor, sitePaths, sweepPath } from "../paths.js";
import { type Publication, type SweepDay, valueAt } from "../publication.js";
import type { SiteFile } from "../site-file.js";
import { counted, lossWords, moment, score } from "../words.js";

type Run = ResultsJson["runs"][number];
type Result = ResultsJson["markets"][number];

interface SweepProps extends SweepDay {
  proof: SealProof | null;
  olderDate: string | null;
  newerDate: string | null;
}

export function* sweepPages(publication: Publication, proofs: Map<string, SealProof>): Generator<SiteFile> {
  const { days, masthead } = publication;
  for (const [index, day] of days.entries()) {
    const { date } = day.seal;
    const [olderDate = null, newerDate = null] = [days[index - 1]?.seal.date, days[index + 1]?.seal.date];
    const inputs = { ...day, proof: proofs.get(date) ?? null, olderDate, newerDate };
    yield htmlPage({ path: sweepPath(date), masthead }, inputs, (props) => (
      <Sweep {...props} sealed={publication.sealedOn(date)} />
    ));
  }
}

function Sweep({ sealed, ...props }: SweepProps & { sealed: SealedContent }): ReactElement {
  const { seal, results, olderDate, newerDate } = props;
  const title = `The forecasts of ${formatLongDate(seal.date)}`;
  const scored = results.markets.filter((market) => market.scored).length;
  const summary = `${counted(seal.forecasts, "forecast")} on ${counted(results.markets.length, "question")}, of which ${scored} ${scored === 1 ? "is" : "are"} scored.`;
  const neighbour = (date: string | null): { to: string; label: string } | null =>
    date === null ? null : { to: sweepPath(date), label: formatShortDate(date) };
  return (
    <Page title={title} description={summary} section={sitePaths.sweeps}>
      <Heading kind="Daily sweep" title={title}>
        {summary}
      </Heading>
      {results.void && (
        <Notice>
          The operator voided this sweep, so it counts for nobody. The reason given: {results.void.reason}
        </Notice>
      )}
      {results.exclusion && <Notice>This was a pre-season sweep, so it is in no table.</Notice>}
      <Section
        title="The agents"
        about="A Brier score is a forecast’s error, so lower is better. The gap is to the crowd’s score on the same questions."
      >
        <Runs date={seal.date} results={results} />
      </Section>
      <Section
        title="Every question"
        about="The chance that each gave, with its Brier score beneath. A tick marks a forecast that beat the crowd’s."
      >
        <Questions results={results} sealed={sealed} />
      </Section>
      <Section
        title="The seal"
        about="The forecasts were fixed in one file straight after the sweep. Any change to that file would change its hash."
      >
        <Seal {...props} />
      </Section>
      <Neighbours older={neighbour(olderDate)} newer={neighbour(newerDate)} />
    </Page>
  );
}

function Runs({ date, results: { runs, markets } }: { date: string; results: ResultsJson }): ReactElement {
  const meanOf = ({ agent }: Run, figureOf: (own: number, crowd: number) => number): number | null =>
    meanOrNull(
      markets.flatMap(({ brier, crowd_brier }) => {
        const own = valueAt(brier, agent);
        return own === null ? [] : figureOf(own, crowd_brier ?? 0);
      }),
    );
  return (
    <Table
      label="The agents' runs"
      stacked
      rows={runs}
      columns={[
        {
          head: "Agent",
          cell: (run) => (
            <WithNote
              note={phrases(
                run.model ?? run.requested_model,
                run.model_switched && `in place of ${run.requested_model}`,
                runRemark(run),
              )}
            >
              {isDuelKey(run.agent) ? runName(run) : <Link to={agentPath(run.agent)}>{run.name}</Link>}
            </WithNote>
          ),
        },
        { head: "Answered", kind: "figure", cell: ({ n }) => `${n} of ${markets.length}` },
        { head: "Brier score", kind: "figure", cell: (run) => score(meanOf(run, (own) => own)) },
        {
          head: "Gap",
          kind: "figure",
          cell: (run) => {
            const gap = meanOf(run, (own, crowd) => own - crowd);
            return gap === null ? noFigure : formatDifference(gap);
          },
        },
        {
          head: "Its work",
          kind: "figure",
          cell: ({ agent }) => <Link to={sweepTranscriptPath(date, agent)}>Transcript</Link>,
        },
      ]}
    />
  );
}

function runName({ agent, name, requested_model }: Run): string {
  return isDuelKey(agent) ? `${requested_model} (duel)` : name;
}

function runRemark(run: Run): string | null {
  const { excused, status, detail } = run;
  if (excused) return `its misses were excused: ${excused.reason}`;
  return status === "infra" ? `${lostToInfrastructureWords}: ${lossWords(run)}` : detail;
}

function Questions({ results, sealed }: { results: ResultsJson; sealed: SealedContent }): ReactElement {
  const listings = new Map(sealed.markets.map((market) => [market.id, market]));
  const forecasts = new Map(sealed.forecasts.map((row) => [`${row.agent} ${row.market_id}`, row.probabilities]));
  /** Of two outcomes only the first is shown, since it implies the other. */
  const shownOutcomes = ({ market_id }: Result): string[] => {
    const outcomes = listings.get(market_id)?.outcomes ?? [];
    return outcomes.length === 2 ? outcomes.slice(0, 1) : outcomes;
  };
  const crowdCell = (result: Result): ReactNode => {
    const chances = toProbabilities(listings.get(result.market_id)?.prices_at_sweep ?? []);
    return (
      <Forecast chances={chances.slice(0, shownOutcomes(result).length)} brier={result.crowd_brier} isBetter={false} />
    );
  };
  const runColumn = (run: Run): Column<Result> => ({
    head: runName(run),
    kind: "figure",
    cell(result: Result): ReactNode {
      const forecast = forecasts.get(`${run.agent} ${result.market_id}`);
      if (!forecast) return <small>{run.status === "infra" || run.excused ? "lost" : missedWord}</small>;
      const brier = valueAt(result.brier, run.agent);
      const chances = shownOutcomes(result).map((outcome) => valueAt(forecast, outcome));
      return (
        <Forecast chances={chances} brier={brier} isBetter={brier !== null && brier < (result.crowd_brier ?? 0)} />
      );
    },
  });
  return (
    <Table
      label="Every question, with each forecast"
      stacked
      rows={results.markets}
      anchorOf={questionAnchor}
      columns={[
        {
          head: "Question",
          cell: (result) => (
            <WithNote note={phrases(`Chance of ${shownOutcomes(result).join(" / ")}`, result.category)}>
              {listings.get(result.market_id)?.question}
            </WithNote>
          ),
        },
        {
          head: "Result",
          kind: "wide",
          cell: (result) => <WithNote note={resultRemark(result)}>{resultWords(result)}</WithNote>,
        },
        { head: "Crowd", kind: "figure", cell: crowdCell },
        ...results.runs.map(runColumn),
      ]}
    />
  );
}

function Forecast({
  chances,
  brier,
  isBetter,
}: {
  chances: (number | null)[];
  brier: number | null;
  isBetter: boolean;
}): ReactElement {
  const words = chances.map(formatPercent).join(" / ");
  return (
    <WithNote note={brier !== null && score(brier)}>{isBetter ? <b className="better">✓ {words}</b> : words}</WithNote>
  );
}

function resultWords({ state, winner }: Result): string {
  if (state === "resolved") return winner ?? "Split 50/50";
  return { open: "Open", waiting: "Awaiting result", disputed: "Disputed", overdue: "Overdue", void: "Cancelled" }[
    state
  ];
}

function resultRemark(result: Result): string | null {
  if (result.void) return `voided by the operator: ${result.void.reason}`;
  if (result.resolved_before_seal) return "not scored: it was known before the seal";
  return result.published_late ? "scored, though the sealed forecasts were first published after this result" : null;
}

function Seal({ seal, proof }: SweepProps): ReactElement {
  const stamps = proof?.stamps ?? [];
  return (
    <Facts
      look="list"
      facts={[
        ["Sealed", moment(seal.sealed_at)],
        seal.published_at !== null && ["Published", moment(seal.published_at)],
        ["SHA-256", <code key="hash">{seal.sha256}</code>],
        proof && [
          "In the ledger",
          <Link key="line" to={proof.file}>
            Line {proof.seq}
          </Link>,
        ],
        [
          "Timestamps",
          stamps.length === 0
            ? "No outside authority has stamped it."
            : each(stamps, ({ authority, time, file }) => (
                <p>
                  <Link to={file}>{capitalised(authority)}</Link>, {moment(time)}
                </p>
              )),
        ],
        [
          "Files",
          <p key="files">
            <Link to={sealedPath(seal.date)}>The sealed forecasts</Link>,{" "}
            <Link to={resultsPath(seal.date)}>their results</Link>, and{" "}
            <Link to={sitePaths.verify}>how to check them</Link>
          </p>,
        ],
      ]}
    />
  );
}
