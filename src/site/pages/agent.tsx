import type { ReactElement } from "react";
import type { DuelJson } from "../../record/documents/duels.js";
import type { PublicRound } from "../../record/facts/round.js";
import { shownForecastColumns } from "../../record/figures/forecasts.js";
import type { Format } from "../../record/formats.js";
import { exclusionOf } from "../../record/stats/round-outcome.js";
import { countedRounds, countSelfVoided } from "../../record/stats/what-counts.js";
import { formatShortDate } from "../../text/calendar.js";
import { capitalised, formatGrouped, noFigure } from "../../text/format.js";
import { formerlyWords } from "../../text/former-names.js";
import { scoredModelsOf } from "../../text/models.js";
import { phrases } from "../../text/phrases.js";
import { formatDifference, selfVoidedWords } from "../../text/standings.js";
import { Calibration } from "../charts/calibration.js";
import { Trend } from "../charts/trend.js";
import { type AgentBets, agentBetsOf, BetsSection } from "../components/agent-bets.js";
import { CallsTable } from "../components/calls-table.js";
import { Page } from "../components/frame.js";
import { MatchTable } from "../components/head-to-head.js";
import { OperatorVoids } from "../components/operator-voids.js";
import { each, htmlPages, Link, useWords } from "../components/page.js";
import { Facts, figureFacts, Heading, Section, WithNote } from "../components/parts.js";
import { costColumnIn, Gap, lineOf, Rank } from "../components/standings-table.js";
import { Table } from "../components/table.js";
import type { ForecastHistory, Match, Standing } from "../data/standings.js";
import { agentPath, sitePaths, sweepPath } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { counted, crowdVerdictWords, gapRange, score } from "../words.js";

const mostListed = 20;

interface AgentProps extends ForecastHistory {
  format: Format;
  standing: Standing;
  matches: Match[];
  duels: DuelJson[];
  bets: AgentBets;
  voids: string;
  /** Its rounds that a fault of infrastructure voided for everyone. */
  voidRounds: number;
  selfVoided: number;
  /** The models that earned its forecast scores or its profit. */
  scoredModels: string[];
}

export function agentPage(
  site: SiteData,
  standing: Standing,
  history: ForecastHistory,
  matches: Match[],
  voids: string,
): SiteFile[] {
  const { masthead, record, metrics } = site;
  const { key } = standing.contestant;
  const isLost = (round: PublicRound): boolean =>
    round.withheld.some(({ agent }) => agent === key) && exclusionOf(round) === "infra";
  const bettingModels = countedRounds(record.rounds).flatMap(({ entries }) =>
    entries.flatMap(({ agent, requestedModel }) => (agent === key ? { model: requestedModel, n: 1 } : [])),
  );
  const props: AgentProps = {
    ...history,
    voids,
    format: record.format,
    standing,
    matches: matches.filter(({ a }) => a === key),
    duels: metrics.launch_day_duels.filter(({ agent }) => agent === key),
    bets: agentBetsOf(site, key),
    scoredModels: scoredModelsOf(standing.accuracy, { models: bettingModels }),
    selfVoided: countSelfVoided(record.rounds, key),
    voidRounds: record.rounds.filter(isLost).length,
  };
  return htmlPages({ path: agentPath(key), masthead }, props, Agent);
}

function Agent(props: AgentProps): ReactElement {
  const { standing, matches, bets } = props;
  const { contestant, accuracy, formerNames } = standing;
  const { name, model, modelName, reasoning, color, isRetired } = contestant;
  const scored = props.scoredModels;
  const hasChanged = scored.some((each) => each !== model);
  const models = hasChanged ? scored : [scored[0] ?? modelName, reasoning && `reasoning ${reasoning}`];
  const summary = accuracy?.vsCrowd
    ? `${name} against the crowd, after ${counted(accuracy.n, "scored question")}: ${crowdVerdictWords(accuracy.vsCrowd)}.`
    : `${name} has no scored forecast yet.`;
  return (
    <Page title={`How well does ${name} forecast?`} description={summary} section={sitePaths.home}>
      <Heading kind={phrases(isRetired ? "Retired agent" : "Agent", ...models)} title={name}>
        {summary}
        {formerNames.length > 0 && ` It was ${formerlyWords(formerNames)}.`}
        {hasChanged && !isRetired && ` It now runs ${model}, and its scores include other models’ play.`}
        {isRetired && " It no longer plays, and its record stands."}
      </Heading>
      <OperatorVoids words={props.voids} />
      {accuracy?.vsCrowd && <Forecasting {...props} />}
      {matches.length > 0 && (
        <Section
          title="Head to head"
          about={`The dot is ${name}’s gap to its rival on the questions that both answered, and the line is its margin for luck.`}
        >
          <MatchTable matches={matches} standings={[standing]} />
        </Section>
      )}
      <Models {...props} />
      <BetsSection name={name} color={color} bets={bets} />
      <Infrastructure {...props} />
    </Page>
  );
}

function Forecasting({ format, standing, categories, best, worst }: AgentProps): ReactElement {
  const words = useWords();
  const { contestant, accuracy, usage, gapTrend } = standing;
  const { name, color } = contestant;
  return (
    <>
      <Facts
        look="figures"
        facts={[
          ["Gap to the crowd", <Gap key="gap" {...standing} />],
          ["Rank", <Rank key="rank" {...standing} />],
          ...figureFacts(words, shownForecastColumns.site, lineOf(standing)),
          ...figureFacts(words, [costColumnIn(format)], usage),
        ]}
      />
      <Section
        title="The gap over time"
        about={`Its Brier score, which is a forecast’s error, minus the crowd’s, over all questions up to that day. With a 95% margin for luck, it is now ${gapRange(accuracy?.vsCrowd?.ci ?? null)}.`}
      >
        <Trend
          label={`The gap between ${name} and the crowd`}
          series={gapTrend}
          color={color}
          valueName="Gap"
          zero="crowd"
          sides={["worse", "better"]}
          format={formatDifference}
        />
      </Section>
      <div className="columns">
        <Section
          title="Calibration"
          about="Do things that it calls 70% likely happen 70% of the time? If so, the dots lie on the diagonal. Larger dots hold more forecasts."
        >
          <Calibration agent={contestant} bins={accuracy?.calibration ?? []} />
        </Section>
        <Section title="By category" about="These confirm nothing: among many categories, some stand out by chance.">
          <Table
            label="Scores by category"
            rows={categories.slice(0, mostListed)}
            columns={[
              {
                head: "Category",
                cell: ({ key: category, n }) => <WithNote note={counted(n, "question")}>{category}</WithNote>,
              },
              { head: "Brier", kind: "figure", cell: ({ brier }) => score(brier) },
              { head: "Crowd", kind: "figure", cell: ({ crowdBrier }) => score(crowdBrier) },
              { head: "Gap", kind: "figure", cell: ({ brier, crowdBrier }) => formatDifference(brier - crowdBrier) },
            ]}
          />
          {categories.length > mostListed && (
            <p className="about">These are the largest of {categories.length} categories.</p>
          )}
        </Section>
      </div>
      <Section title="Best calls" about="Where it beat the crowd by most.">
        <CallsTable label="Best calls" names={[name, "The crowd"]} calls={best} />
      </Section>
      <Section title="Worst calls" about="Where the crowd beat it by most.">
        <CallsTable label="Worst calls" names={[name, "The crowd"]} calls={worst} />
      </Section>
    </>
  );
}

function Models({ standing: { accuracy }, spells, duels }: AgentProps): ReactElement | null {
  if (spells.length === 0 && !duels.some(({ date }) => date)) return null;
  const recordOf = (model: string): NonNullable<typeof accuracy>["byModel"][number] | undefined =>
    accuracy?.byModel.find((row) => row.model === model);
  return (
    <Section title="Models" about="Its models in the sweeps that count. A model’s scores cover all of its sweeps here.">
      {spells.length > 0 && (
        <Table
          label="Models"
          stacked
          rows={spells.toReversed()}
          columns={[
            { head: "Model", cell: ({ model }) => model },
            {
              head: "Played",
              kind: "wide",
              cell: ({ from, to }) => [...new Set([from, to])].map(formatShortDate).join(" to "),
            },
            { head: "Sweeps", kind: "figure", cell: ({ sweeps }) => formatGrouped(sweeps) },
            { head: "Brier score", kind: "figure", cell: ({ model }) => score(recordOf(model)?.brier) },
            {
              head: "Gap",
              kind: "figure",
              cell: ({ model }) => {
                const gap = recordOf(model)?.vsCrowd?.meanDiff;
                return gap === undefined ? noFigure : formatDifference(gap);
              },
            },
          ]}
        />
      )}
      {each(
        duels,
        ({ date, new_model, old_model, result }) =>
          date && (
            <p className="about">
              On <Link to={sweepPath(date)}>{formatShortDate(date)}</Link>, {new_model} forecast the same questions as{" "}
              {old_model}.
              {result &&
                "verdict" in result &&
                ` Its Brier score was ${score(result.new)} against the old model’s ${score(result.old)}. One day confirms nothing.`}
            </p>
          ),
      )}
    </Section>
  );
}

function Infrastructure({ standing: { accuracy }, lostDays, voidRounds, selfVoided }: AgentProps): ReactElement {
  const lost = accuracy?.lostToInfrastructure ?? 0;
  return (
    <Section
      title="What it lost to outages"
      about="An outage, a failed login or a usage limit is no miss. If the only evidence is the agent’s own report, the day counts towards its rank as a tie with the crowd, and as unanswered."
    >
      <p>
        {lost + voidRounds === 0 && "Nothing so far."}
        {lost > 0 && `It lost the chance to make ${counted(lost, "forecast")}. `}
        {voidRounds > 0 && `Faults voided ${counted(voidRounds, "betting round")} that it was in.`}
        {selfVoided > 0 &&
          ` For its betting rank, ${selfVoidedWords(selfVoided)} ${selfVoided === 1 ? "counts" : "count"} as having no bet.`}
      </p>
      {lostDays.length > 0 && (
        <Table
          label="The latest sweeps lost to infrastructure"
          rows={lostDays.slice(-mostListed).reverse()}
          columns={[
            { head: "Sweep", cell: ({ date }) => <Link to={sweepPath(date)}>{formatShortDate(date)}</Link> },
            { head: "Cause", cell: ({ cause }) => capitalised(cause) },
            { head: "Questions", kind: "figure", cell: ({ questions }) => questions },
          ]}
        />
      )}
    </Section>
  );
}
