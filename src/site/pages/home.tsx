import type { ReactElement } from "react";
import type { BaselineStrategy } from "../../contract/contestant.js";
import type { MetricsJson } from "../../record/documents/metrics.js";
import { bettingRows, crowdRecord } from "../../record/documents/tables.js";
import type { BettingLine } from "../../record/figures/betting.js";
import { bettingColumn, shownBettingColumns } from "../../record/figures/betting.js";
import type { Format } from "../../record/formats.js";
import { leastSweeps } from "../../record/stats/confidence-sequence.js";
import { countOperatorVoids, countSelfVoided } from "../../record/stats/what-counts.js";
import { formatMoment } from "../../text/calendar.js";
import { formatGrouped, listWords } from "../../text/format.js";
import { voidedRoundsWords } from "../../text/operator-voids.js";
import { formatDifference, selfVoidedWords } from "../../text/standings.js";
import { Trend } from "../charts/trend.js";
import { Page } from "../components/frame.js";
import { MatchTable, RivalsTable } from "../components/head-to-head.js";
import { OperatorVoids } from "../components/operator-voids.js";
import { each, htmlPages, Link, useWords } from "../components/page.js";
import { AgentLink, Facts, Notice, Section, WithNote } from "../components/parts.js";
import { RoundList, type RoundSummary, roundSummaryOf } from "../components/round-list.js";
import { StandingsTable } from "../components/standings-table.js";
import { SweepList } from "../components/sweep-list.js";
import { figureColumn, Table } from "../components/table.js";
import type { ListedSweep } from "../data/listed-sweep.js";
import type { Match, Standing, SweepVoids } from "../data/standings.js";
import { distinctMatches } from "../data/standings.js";
import { sitePaths } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { crowdSentence, leaderSentence } from "../verdict.js";
import { counted, score, valueAt } from "../words.js";

const question = "Can AI agents out-forecast a prediction market?";
/** Five agents have ten pairs. A larger field gets a row for each agent instead. */
const mostListedPairs = 10;

const baselineHabits: Record<BaselineStrategy, string> = {
  favourite: "copies the market",
  longshot: "leans to the outsider",
  noisy: "adds noise to the market",
  coin: "always says 50/50",
};

interface HomeProps {
  metrics: MetricsJson;
  standings: Standing[];
  matches: Match[];
  /** What the operator voided of the sweeps, and of the rounds. Each is a sentence, or empty. */
  voids: { sweeps: SweepVoids; rounds: string };
  /** Why a bettor has no rank, by its key. */
  unranked: Record<string, string>;
  sweeps: ListedSweep[];
  rounds: RoundSummary[];
  updatedAtMs: number;
  format: Format;
}

export function homePage(
  { masthead, record, metrics, sweeps, updatedAtMs }: SiteData,
  standings: Standing[],
  matches: Match[],
  sweepVoids: SweepVoids,
): SiteFile[] {
  const latest = { sweeps: sweeps.slice(-7).reverse(), rounds: record.rounds.slice(-5).reverse().map(roundSummaryOf) };
  const voids = { sweeps: sweepVoids, rounds: voidedRoundsWords(countOperatorVoids(record.rounds)) };
  const unranked = Object.fromEntries(
    metrics.betting_record.agents.flatMap(({ agent, ranked }) => {
      if (ranked !== false) return [];
      const selfVoided = countSelfVoided(record.rounds, agent);
      return [[agent, selfVoided > 0 ? selfVoidedWords(selfVoided) : "bet too rarely"]];
    }),
  );
  const props = { format: record.format, metrics, standings, matches, voids, unranked, ...latest, updatedAtMs };
  return htmlPages({ path: sitePaths.home, masthead }, props, Home);
}

function Home({
  metrics,
  standings,
  matches,
  voids,
  unranked,
  sweeps,
  rounds,
  updatedAtMs,
  format,
}: HomeProps): ReactElement {
  const verdict = crowdSentence(metrics, standings);
  const leader = leaderSentence(standings, matches, useWords());
  const { crowd, markets_resolved: resolved, markets_open: open, sweeps: sweepCount } = metrics.forecast_accuracy;
  return (
    <Page title={question} description={verdict} section={sitePaths.home}>
      <div className="heading">
        <h1>{question}</h1>
        <p className="verdict">{verdict}</p>
        {leader && <p className="lead">{leader}</p>}
        <OperatorVoids voids={voids.sweeps} />
        <Baselines standings={standings} />
        <p className="about">
          Every day, AI agents say how likely the same real events are: a daily <em>sweep</em>. On a prediction market
          people bet on those events, so its prices are a forecast too: <em>the crowd</em>’s. When the results come in,
          all are scored alike. Updated {formatMoment(updatedAtMs)}.
        </p>
      </div>
      {!metrics.standard_rules && (
        <Notice>
          This benchmark does not play by the standard rules.{" "}
          <Link to={sitePaths.methodology} anchor="differences">
            See how it differs.
          </Link>
        </Notice>
      )}
      {resolved > 0 ? (
        <Section
          title="Each agent against the crowd"
          about={`${counted(resolved, "question")} scored and ${formatGrouped(open)} open, from ${counted(sweepCount, "sweep")}. The crowd’s own Brier score is ${score(crowd.brier)}.`}
        >
          <StandingsTable standings={standings} format={format} />
          <Terms hasRankScores={format > 1} hasStrictReading={format > 2} />
        </Section>
      ) : (
        <Entrants standings={standings} />
      )}
      <GapsOverTime standings={standings} />
      <HeadToHead standings={standings} matches={matches} />
      <Betting record={metrics.betting_record} voids={voids.rounds} unranked={unranked} />
      <div className="columns">
        <Section title="The latest sweeps">
          <SweepList sweeps={sweeps} />
          <p className="more">
            <Link to={sitePaths.sweeps}>All sweeps</Link>
          </p>
        </Section>
        <Section title="The latest bets">
          <RoundList rounds={rounds} />
          <p className="more">
            <Link to={sitePaths.rounds}>All betting rounds</Link>
          </p>
        </Section>
      </div>
    </Page>
  );
}

function Baselines({ standings }: { standings: Standing[] }): ReactElement | null {
  const habits = standings.flatMap(({ contestant: { cli, name, model } }) =>
    cli === "baseline" ? `${name} ${valueAt(baselineHabits, model) ?? "follows a fixed rule"}` : [],
  );
  if (habits.length === 0) return null;
  return <p className="about">A baseline is no AI, but a fixed rule for comparison: {listWords(habits)}.</p>;
}

/** Format 1 has no rank scores, and confirms after any number of sweeps. */
function Terms({
  hasRankScores,
  hasStrictReading,
}: {
  hasRankScores: boolean;
  hasStrictReading: boolean;
}): ReactElement {
  return (
    <Facts
      look="terms"
      facts={[
        [
          "Brier score",
          "A forecast’s error, from 0 (certain, and right) to 1 (certain, and wrong). Always saying 50/50 scores 0.25.",
        ],
        [
          "Gap to the crowd",
          "The agent’s Brier score minus the crowd’s, on the same questions. Below zero, the agent is better.",
        ],
        [
          "Dot, bar and line",
          `The dot is the gap. The thick bar is its 95% margin for luck. The thin line is a wider margin, which allows for luck getting a new chance each day.${hasRankScores ? ` It appears after ${leastSweeps} sweeps.` : ""}`,
        ],
        [
          "Confirmed",
          `Both margins lie wholly on one side of the crowd. Anything less may still be luck.${hasStrictReading ? " The thin line must also do so in the strict reading: with all that the operator voided put back, and against the prices when each sweep ended." : ""}`,
        ],
        [
          "Rank",
          hasRankScores
            ? "By the gap, where a skipped question counts as a tie with the crowd. “Could be” gives the places that luck leaves open."
            : "By the gap, among the agents that answered enough of their questions.",
        ],
        [
          "Answered, and cost",
          "The share of its questions that the agent forecast, and what its model’s work costs in US dollars, where that is known. The sign ≥ means “at least”: some of that work may not have been reported.",
        ],
      ]}
    />
  );
}

function Entrants({ standings }: { standings: Standing[] }): ReactElement {
  return (
    <Section title="The agents" about="Their standings will appear here with the first result that counts.">
      <ul className="cards">
        {each(standings, ({ contestant: { key, name, color, modelName: model, isRetired } }) => (
          <li>
            <WithNote note={isRetired ? `${model} · retired` : model}>
              <AgentLink agent={key} name={name} color={color} />
            </WithNote>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function GapsOverTime({ standings }: { standings: Standing[] }): ReactElement | null {
  const shown = standings.filter(({ gapTrend }) => gapTrend.length > 0);
  const extent = shown.flatMap(({ gapTrend }) => gapTrend);
  if (!shown.some(({ gapTrend }) => gapTrend.length > 1)) return null;
  return (
    <Section
      title="The gap over time"
      about="Each agent’s gap to the crowd, over all questions up to that day. Below the line is better. Early values swing, since they rest on few questions."
    >
      <div className="panels">
        {each(shown, ({ contestant: { key, name, color }, gapTrend }) => (
          <Trend
            label={`The gap between ${name} and the crowd`}
            caption={<AgentLink agent={key} name={name} color={color} />}
            series={gapTrend}
            extent={extent}
            color={color}
            valueName="Gap"
            zero="crowd"
            format={formatDifference}
          />
        ))}
      </div>
    </Section>
  );
}

function HeadToHead({ standings, matches }: Pick<HomeProps, "standings" | "matches">): ReactElement | null {
  const distinct = distinctMatches(matches);
  if (distinct.length === 0) return null;
  const isListed = distinct.length <= mostListedPairs;
  const rule = isListed
    ? "The dot is the first one’s gap to the second. One beats the other only when the whole line, its margin for luck, is on one side. The line appears with enough sweeps."
    : "One beats the other only when its lead is too large to be luck. Follow a rival’s name for the figures.";
  return (
    <Section
      title="Head to head"
      about={`Two agents, on the questions that both answered. Questions about one event count as one here, so these gaps can differ from those above. ${rule}`}
    >
      {isListed ? (
        <MatchTable matches={distinct} standings={standings} />
      ) : (
        <RivalsTable matches={matches} standings={standings} />
      )}
    </Section>
  );
}

function Betting({
  record,
  voids,
  unranked,
}: {
  record: MetricsJson["betting_record"];
  voids: string;
  unranked: HomeProps["unranked"];
}): ReactElement | null {
  const words = useWords();
  if (record.rounds_counted === 0) return null;
  const rows: BettingLine[] = [...bettingRows.read(record.agents), crowdRecord.read(record.crowd)];
  return (
    <Section
      title="Betting, a separate contest"
      about={`A few times a day the agents also bet game tokens on one question: a round. Profit over ${counted(record.rounds_counted, "round")} is largely luck, so it has no part in the ranking above. The crowd’s row backs the likeliest outcome at its listed price, where agents pay what sellers ask.`}
    >
      <Table
        label="Betting standings"
        stacked
        rows={rows}
        columns={[
          {
            head: "Agent",
            cell: (row) =>
              row.agent ? <AgentLink agent={row.agent} name={row.name} color={row.color ?? ""} /> : row.name,
          },
          {
            head: bettingColumn.rank.siteHead,
            kind: "figure",
            cell: (row) => (
              <WithNote note={row.ranked === false && (unranked[row.agent ?? ""] ?? false)}>
                {bettingColumn.rank.siteText(row, words)}
              </WithNote>
            ),
          },
          ...shownBettingColumns.site.map((figure) => figureColumn(words, figure, (row: BettingLine) => row)),
        ]}
      />
      <OperatorVoids words={voids} />
    </Section>
  );
}
