import type { ReactElement, ReactNode } from "react";
import { resolvedBeforeSeal } from "../../contract/counting.js";
import type { MarketStatus } from "../../contract/market.js";
import { isDuelKey } from "../../contract/records.js";
import { toMs, toProbabilities } from "../../contract/units.js";
import type { MarketInSweep } from "../../record/documents/sweeps.js";
import { marketsIn, runDetailOf, wasPublishedLate } from "../../record/documents/sweeps.js";
import { resultsPath, sealedPath, sweepTranscriptPath } from "../../record/export-paths.js";
import type { PublicSweepRun } from "../../record/facts/run.js";
import type { PublicSweep } from "../../record/facts/sweep.js";
import { auditSubjects } from "../../record/ledger/subjects.js";
import { isForecast } from "../../record/rules/answers.js";
import { runScoresOf } from "../../record/stats/agent-profile.js";
import { areMissesLost } from "../../record/stats/ranking.js";
import { forecastOf } from "../../record/stats/scored-markets.js";
import type { Removal } from "../../record/transcripts/removals.js";
import { removalsIn } from "../../record/transcripts/removals.js";
import { formatLongDate, formatMoment, formatShortDate } from "../../text/calendar.js";
import { capitalised, formatPercent, noFigure } from "../../text/format.js";
import { phrases } from "../../text/phrases.js";
import { formatDifference } from "../../text/standings.js";
import { lostToInfrastructureWords, missedWord } from "../../text/sweeps.js";
import { Page } from "../components/frame.js";
import { each, htmlPages, Link } from "../components/page.js";
import { Facts, Heading, Neighbours, Notice, Section, WithNote } from "../components/parts.js";
import { type Column, Table } from "../components/table.js";
import { TranscriptLink } from "../components/transcript-link.js";
import type { ListedSweep } from "../data/listed-sweep.js";
import { operatorStartsOf } from "../data/operator-starts.js";
import type { SealProof } from "../data/seal-stamps.js";
import { sealProofsOf } from "../data/seal-stamps.js";
import { agentPath, questionAnchor, sitePaths, sweepPath } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { counted, lossWords, score } from "../words.js";

interface SweepProps extends ListedSweep {
  proof: SealProof | null;
  isOperators: boolean;
  /** One for each run. */
  removals: (Removal | null)[];
  olderDate: string | null;
  newerDate: string | null;
}

export function* sweepPages(site: SiteData): Generator<SiteFile> {
  const { sweeps, masthead, record } = site;
  const proofs = sealProofsOf(site);
  const operatorStarts = operatorStartsOf(record);
  const removalOf = removalsIn(record);
  for (const [index, listed] of sweeps.entries()) {
    const [olderDate = null, newerDate = null] = [sweeps[index - 1]?.date, sweeps[index + 1]?.date];
    const removals = listed.agents.map((agent) =>
      removalOf(sweepTranscriptPath(listed.date, agent), listed.seal.sealedAtMs),
    );
    const isOperators = operatorStarts.has(auditSubjects.sweep(listed.date));
    const inputs = { ...listed, isOperators, removals, proof: proofs.get(listed.date) ?? null, olderDate, newerDate };
    yield* htmlPages({ path: sweepPath(listed.date), masthead }, inputs, (props) => (
      <SweepPage {...props} sweep={record.sweeps[index] as PublicSweep} />
    ));
  }
}

function SweepPage({ sweep, ...props }: SweepProps & { sweep: PublicSweep }): ReactElement {
  const { seal, questions, scored, olderDate, newerDate } = props;
  const title = `The forecasts of ${formatLongDate(seal.date)}`;
  const summary = `${counted(seal.forecasts, "forecast")} on ${counted(questions, "question")}, of which ${scored} ${scored === 1 ? "is" : "are"} scored.`;
  const neighbour = (date: string | null): { to: string; label: string } | null =>
    date === null ? null : { to: sweepPath(date), label: formatShortDate(date) };
  return (
    <Page title={title} description={summary} section={sitePaths.sweeps}>
      <Heading kind="Daily sweep" title={title}>
        {summary}
      </Heading>
      {sweep.void && (
        <Notice>The operator voided this sweep, so it counts for nobody. The reason given: {sweep.void.reason}</Notice>
      )}
      {props.isOperators && (
        <Notice>The operator started this sweep, and chose its time: {formatMoment(sweep.startedAtMs)}.</Notice>
      )}
      {sweep.season === null && <Notice>This was a pre-season sweep, so it is in no table.</Notice>}
      <Section
        title="The agents"
        about="A Brier score is a forecast’s error, so lower is better. The gap is to the crowd’s score on the same questions."
      >
        <Runs sweep={sweep} removals={props.removals} />
      </Section>
      <Section
        title="Every question"
        about="The chance that each gave, with its Brier score beneath. A tick marks a forecast that beat the crowd’s."
      >
        <Questions sweep={sweep} />
      </Section>
      <Section
        title="The seal"
        about="The forecasts were fixed in one file straight after the sweep. Any change to that file would change its hash."
      >
        <SealFacts {...props} />
        <LateStamp sweep={sweep} proof={props.proof} />
      </Section>
      <Neighbours older={neighbour(olderDate)} newer={neighbour(newerDate)} />
    </Page>
  );
}

function Runs({ sweep, removals }: { sweep: PublicSweep } & Pick<SweepProps, "removals">): ReactElement {
  const { date, runs, markets } = sweep;
  const scores = new Map(runScoresOf(sweep).map((each) => [each.key, each]));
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
                run.reportedModel ?? run.requestedModel,
                run.modelSwitched && `in place of ${run.requestedModel}`,
                runRemark(run),
              )}
            >
              {isDuelKey(run.agent) ? runName(run) : <Link to={agentPath(run.agent)}>{run.name}</Link>}
            </WithNote>
          ),
        },
        {
          head: "Answered",
          kind: "figure",
          cell: ({ answers }) => `${answers.filter(isForecast).length} of ${markets.length}`,
        },
        { head: "Brier score", kind: "figure", cell: (run) => score(scores.get(run.agent)?.brier) },
        {
          head: "Gap",
          kind: "figure",
          cell: (run) => {
            const own = scores.get(run.agent);
            return own ? formatDifference(own.brier - own.crowdBrier) : noFigure;
          },
        },
        {
          head: "Its work",
          kind: "figure",
          cell: (run) => (
            <TranscriptLink path={sweepTranscriptPath(date, run.agent)} removal={removals[runs.indexOf(run)] ?? null} />
          ),
        },
      ]}
    />
  );
}

function runName({ agent, name, requestedModel }: PublicSweepRun): string {
  return isDuelKey(agent) ? `${requestedModel} (duel)` : name;
}

function runRemark(run: PublicSweepRun): string | null {
  const { excused, status } = run;
  if (excused) return `its misses were excused: ${excused.reason}`;
  return status === "infra" ? `${lostToInfrastructureWords}: ${lossWords(run)}` : runDetailOf(run);
}

function Questions({ sweep }: { sweep: PublicSweep }): ReactElement {
  /** Of two outcomes only the first is shown, since it implies the other. */
  const shownOf = <Item,>(items: Item[]): Item[] => (items.length === 2 ? items.slice(0, 1) : items);
  const crowdCell = ({ swept, crowdBrier }: MarketInSweep): ReactNode => (
    <Forecast chances={shownOf(toProbabilities(swept.market.prices))} brier={crowdBrier} isBetter={false} />
  );
  const runColumn = (run: PublicSweepRun): Column<MarketInSweep> => ({
    head: runName(run),
    kind: "figure",
    cell({ swept, briers, crowdBrier }: MarketInSweep): ReactNode {
      const forecast = forecastOf(run, sweep.markets.indexOf(swept));
      if (!forecast) return <small>{areMissesLost(run) ? "lost" : missedWord}</small>;
      const brier = briers.get(run.agent) ?? null;
      return (
        <Forecast chances={shownOf(forecast)} brier={brier} isBetter={brier !== null && brier < (crowdBrier ?? 0)} />
      );
    },
  });
  return (
    <Table
      label="Every question, with each forecast"
      stacked
      rows={marketsIn(sweep)}
      anchorOf={questionAnchor}
      columns={[
        {
          head: "Question",
          cell: ({ swept: { market } }) => (
            <WithNote note={phrases(`Chance of ${shownOf(market.outcomes).join(" / ")}`, market.category)}>
              {market.question}
            </WithNote>
          ),
        },
        {
          head: "Result",
          kind: "wide",
          cell: (result) => <WithNote note={resultRemark(result)}>{resultWords(result.swept.status)}</WithNote>,
        },
        { head: "Crowd", kind: "figure", cell: crowdCell },
        ...sweep.runs.map(runColumn),
      ]}
    />
  );
}

function Forecast({
  chances,
  brier,
  isBetter,
}: {
  chances: number[];
  brier: number | null;
  isBetter: boolean;
}): ReactElement {
  const words = chances.map(formatPercent).join(" / ");
  return (
    <WithNote note={brier !== null && score(brier)}>{isBetter ? <b className="better">✓ {words}</b> : words}</WithNote>
  );
}

function resultWords({ state, result }: MarketStatus): string {
  if (state === "resolved") return result?.winner ?? "Split 50/50";
  return { open: "Open", waiting: "Awaiting result", disputed: "Disputed", overdue: "Overdue", void: "Cancelled" }[
    state
  ];
}

function resultRemark({ swept, sweep: { seal } }: MarketInSweep): string | null {
  if (swept.void) return `voided by the operator: ${swept.void.reason}`;
  if (resolvedBeforeSeal(swept, seal)) return "not scored: it was known before the seal";
  return wasPublishedLate(swept, seal)
    ? "scored, though the sealed forecasts were first published after this result"
    : null;
}

function SealFacts({ seal, proof }: SweepProps): ReactElement {
  const stamps = proof?.stamps ?? [];
  return (
    <Facts
      look="list"
      facts={[
        ["Sealed", formatMoment(seal.sealedAtMs)],
        seal.publishedAtMs !== null && ["Published", formatMoment(seal.publishedAtMs)],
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
                  <Link to={file}>{capitalised(authority)}</Link>, {formatMoment(toMs(time))}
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

function LateStamp({ sweep: { markets }, proof }: Pick<SweepProps, "proof"> & { sweep: PublicSweep }): ReactNode {
  if (!proof?.stamps.length) return null;
  const stampedAtMs = Math.min(...proof.stamps.map(({ time }) => toMs(time)));
  const closed = markets.filter(({ market }) => market.closesAtMs <= stampedAtMs).length;
  if (closed === 0) return null;
  return (
    <Notice>
      The first timestamp came after the close of {counted(closed, "question")} of {markets.length}, so it does not show
      that those forecasts were made in time.
    </Notice>
  );
}
