import type { ReactElement } from "react";
import { sweepTranscriptPath } from "../../record/export-paths.js";
import type { PublicIncident } from "../../record/facts/history.js";
import type { PublicSweep } from "../../record/facts/sweep.js";
import { auditSubjects } from "../../record/ledger/subjects.js";
import type { Removal } from "../../record/transcripts/removals.js";
import { removalsIn } from "../../record/transcripts/removals.js";
import { formatCount } from "../../text/format.js";
import { Baselines, baselineSentences, type Entrant, isBaseline } from "../components/caveats.js";
import { Page } from "../components/frame.js";
import { htmlPages } from "../components/page.js";
import { Heading, Neighbours, Notice, Section } from "../components/parts.js";
import { PlayIncidents } from "../components/play-incidents.js";
import { SealCheck } from "../components/seal-check.js";
import { SweepQuestions } from "../components/sweep-questions.js";
import { SweepRuns } from "../components/sweep-runs.js";
import { entrantsOf } from "../data/entrants.js";
import { incidentKeyOf, playIncidentsOf } from "../data/incident-links.js";
import type { ListedSweep } from "../data/listed-sweep.js";
import { marketPlaysOf, type RoundOnRow } from "../data/market-plays.js";
import { operatorStartsOf } from "../data/operator-starts.js";
import type { SealProof } from "../data/seal-stamps.js";
import { sealProofsOf } from "../data/seal-stamps.js";
import { englishWords } from "../language/words.js";
import { voidWords } from "../news/voids.js";
import { sitePaths, sweepPath } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";

interface SweepProps extends ListedSweep {
  proof: SealProof | null;
  isOperators: boolean;
  incidents: PublicIncident[];
  rounds: RoundOnRow[];
  /** Each has one for each run. */
  entrants: Entrant[];
  removals: (Removal | null)[];
  olderDate: string | null;
  newerDate: string | null;
}

export function* sweepPages(site: SiteData): Generator<SiteFile> {
  const { sweeps, masthead, record } = site;
  const proofs = sealProofsOf(site);
  const operatorStarts = operatorStartsOf(record);
  const plays = marketPlaysOf(site);
  const playIncidents = playIncidentsOf(record);
  const removalOf = removalsIn(record);
  for (const [index, listed] of sweeps.entries()) {
    const [olderDate = null, newerDate = null] = [sweeps[index - 1]?.date, sweeps[index + 1]?.date];
    const removals = listed.players.map(({ agent }) =>
      removalOf(sweepTranscriptPath(listed.date, agent), listed.seal.sealedAtMs),
    );
    const isOperators = operatorStarts.has(auditSubjects.sweep(listed.date));
    const [proof, rounds] = [proofs.get(listed.date) ?? null, plays.roundsOf(listed.date)];
    const incidents = playIncidents.ofSweep(listed.date);
    const incidentKeys = incidents.map(incidentKeyOf);
    const entrants = entrantsOf(listed.players, record.everyContestant);
    const inputs = { ...listed, entrants, isOperators, removals, proof, rounds, incidentKeys, olderDate, newerDate };
    yield* htmlPages({ path: sweepPath(listed.date), masthead }, inputs, (props) => (
      <SweepPage {...props} incidents={incidents} sweep={record.sweepOn(listed.date)} />
    ));
  }
}

function SweepPage({ sweep, ...props }: SweepProps & { sweep: PublicSweep }): ReactElement {
  const { seal, entrants, questions, scored, olderDate, newerDate } = props;
  const title = `The forecasts of ${englishWords.longDate(seal.date)}`;
  const summary = `${formatCount(seal.forecasts, "forecast")} on ${formatCount(questions, "question")}, of which ${scored} ${scored === 1 ? "is" : "are"} scored.`;
  const origin = entrants.some(isBaseline)
    ? "Forecasts on questions from a prediction market, scored against its prices."
    : "AI agents forecast questions from a prediction market, and are scored against its prices.";
  const neighbour = (date: string | null): { to: string; label: string } | null =>
    date === null ? null : { to: sweepPath(date), label: englishWords.shortDate(date) };
  return (
    <Page
      title={title}
      description={`${origin} ${summary} ${baselineSentences(entrants, englishWords)}`.trim()}
      section={sitePaths.sweeps}
    >
      <Heading kind="Daily sweep" title={title}>
        {summary}
      </Heading>
      <Baselines entrants={entrants} />
      {sweep.void && (
        <Notice>The operator voided this sweep, so it counts for nobody. {voidWords(sweep.void, englishWords)}</Notice>
      )}
      {props.isOperators && (
        <Notice>The operator started this sweep, and chose its time: {englishWords.moment(sweep.startedAtMs)}.</Notice>
      )}
      {sweep.season === null && <Notice>This was a pre-season sweep, so it is in no table.</Notice>}
      <PlayIncidents incidents={props.incidents} />
      <Section
        title="The agents"
        about="A Brier score is a forecast’s error, so lower is better. The gap is to the crowd’s score on the questions that the agent answered."
      >
        <SweepRuns sweep={sweep} entrants={entrants} removals={props.removals} />
      </Section>
      <SweepQuestions sweep={sweep} rounds={props.rounds} />
      <SealCheck sweep={sweep} proof={props.proof} />
      <Neighbours older={neighbour(olderDate)} newer={neighbour(newerDate)} />
    </Page>
  );
}
