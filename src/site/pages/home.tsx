import type { ReactElement } from "react";
import type { MetricsJson } from "../../record/documents/metrics.js";
import type { Format } from "../../record/formats.js";
import { thinned } from "../../record/stats/aggregate.js";
import { phrases } from "../../text/phrases.js";
import { Trend } from "../charts/trend.js";
import { crowdGapTrend } from "../charts/trends.js";
import { type Betting, BettingSection, bettingOf } from "../components/betting-table.js";
import { Baselines, OtherRules } from "../components/caveats.js";
import { EarlySignsSection } from "../components/early-signs.js";
import { Page } from "../components/frame.js";
import { MatchTable, RivalsTable } from "../components/head-to-head.js";
import { OperatorVoids } from "../components/operator-voids.js";
import { each, htmlPages, Link, useWords } from "../components/page.js";
import { AgentLink, Section, WithNote } from "../components/parts.js";
import { RoundList } from "../components/round-list.js";
import { type RoundSummary, roundSummaryOf } from "../components/round-summary.js";
import { StandingsTable } from "../components/standings-table.js";
import { StandingsTerms } from "../components/standings-terms.js";
import { SweepList } from "../components/sweep-list.js";
import type { ListedSweep } from "../data/listed-sweep.js";
import type { Match, Standing, SweepVoids } from "../data/standings.js";
import { distinctMatches } from "../data/standings.js";
import { meanwhileLines } from "../early-signs.js";
import { sitePaths } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { crowdSentence, leaderSentence } from "../verdict.js";

/** Five agents have ten pairs. A larger field gets a row for each agent instead. */
const mostListedPairs = 10;
/** The small trends share these points, so that a large field does not make the page heavy. */
const mostPanelPoints = 144;
const leastPointsPerPanel = 8;

interface HomeProps {
  metrics: MetricsJson;
  standings: Standing[];
  matches: Match[];
  voids: SweepVoids;
  betting: Betting;
  sweeps: ListedSweep[];
  rounds: RoundSummary[];
  updatedAtMs: number;
  format: Format;
}

export function homePage(site: SiteData, standings: Standing[], matches: Match[], voids: SweepVoids): SiteFile[] {
  const { masthead, record, metrics, sweeps, updatedAtMs } = site;
  const latest = { sweeps: sweeps.slice(-7).reverse(), rounds: record.rounds.slice(-5).reverse().map(roundSummaryOf) };
  const betting = bettingOf(site);
  const props = { format: record.format, metrics, standings, matches, voids, betting, ...latest, updatedAtMs };
  return htmlPages({ path: sitePaths.home, masthead }, props, Home);
}

function Home(props: HomeProps): ReactElement {
  const { metrics, standings, matches, voids, betting, sweeps, rounds, updatedAtMs } = props;
  const words = useWords();
  const { say, rich } = words;
  const question = say("Can AI agents out-forecast a prediction market?");
  const verdict = crowdSentence(metrics, standings, words);
  const leader = leaderSentence(standings, matches, words);
  const description = `${verdict} ${say("From a daily test of AI agents on a prediction market’s questions.")}`;
  return (
    <Page title={question} description={description} section={sitePaths.home} card={sitePaths.homeCard}>
      <div className="heading">
        <h1>{question}</h1>
        <p className="verdict">{verdict}</p>
        {leader && <p className="lead">{leader}</p>}
        <OperatorVoids voids={voids} />
        <div className="background">
          <div>
            <p className="about">
              {rich(
                "Every day, AI agents say how likely the same real events are: a daily <em>sweep</em>. On a prediction market people bet on those events, so its prices are a forecast too: that of <em>the crowd</em>. When the results come in, all are scored alike.",
              )}{" "}
              {say("Updated {moment}.", { moment: words.moment(updatedAtMs) })}
            </p>
            <Baselines entrants={standings.map(({ contestant }) => contestant)} />
          </div>
          <Meanwhile standings={standings} />
        </div>
      </div>
      <OtherRules />
      {metrics.forecast_accuracy.markets_resolved > 0 ? (
        <AgainstCrowd {...props} />
      ) : (
        <Entrants standings={standings} />
      )}
      <EarlySignsSection standings={standings} />
      <GapsOverTime standings={standings} />
      <HeadToHead standings={standings} matches={matches} />
      <BettingSection {...betting} />
      <div className="columns">
        <Section title={say("The latest sweeps")}>
          <SweepList sweeps={sweeps} />
          <p className="more">
            <Link to={sitePaths.sweeps}>{say("All sweeps")}</Link>
          </p>
        </Section>
        <Section title={say("The latest bets")}>
          <RoundList rounds={rounds} />
          <p className="more">
            <Link to={sitePaths.rounds}>{say("All betting rounds")}</Link>
          </p>
        </Section>
      </div>
    </Page>
  );
}

function Meanwhile({ standings }: { standings: Standing[] }): ReactElement | null {
  const words = useWords();
  const lines = meanwhileLines(standings, words);
  if (lines.length === 0) return null;
  return (
    <div className="meanwhile">
      <h2>{words.say("What is known meanwhile")}</h2>
      <ul>
        {each(lines, (line) => (
          <li>{line}</li>
        ))}
      </ul>
    </div>
  );
}

function AgainstCrowd({ metrics, standings, format }: HomeProps): ReactElement {
  const { say, score } = useWords();
  const { crowd, markets_resolved: scored, markets_open: open, sweeps } = metrics.forecast_accuracy;
  return (
    <Section
      title={say("Each agent against the crowd")}
      about={say(
        "{scored, plural, one {# question} other {# questions}} scored and {open, number} open, from {sweeps, plural, one {# sweep} other {# sweeps}}. The crowd’s own Brier score is {brier}.",
        { scored, open, sweeps, brier: score(crowd.brier) },
      )}
    >
      <StandingsTable standings={standings} format={format} />
      <StandingsTerms format={format} />
    </Section>
  );
}

function Entrants({ standings }: { standings: Standing[] }): ReactElement {
  const { say } = useWords();
  return (
    <Section
      title={say("The agents")}
      about={say("Their standings will appear here with the first result that counts.")}
    >
      <ul className="cards">
        {each(standings, ({ contestant: { key, name, color, modelName, isRetired } }) => (
          <li>
            <WithNote note={phrases(modelName, isRetired && say("retired"))}>
              <AgentLink agent={key} name={name} color={color} />
            </WithNote>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function GapsOverTime({ standings }: { standings: Standing[] }): ReactElement | null {
  const words = useWords();
  const { say } = words;
  const points = Math.max(leastPointsPerPanel, Math.floor(mostPanelPoints / standings.length));
  const shown = standings
    .filter(({ gapTrend }) => gapTrend.length > 0)
    .map(({ contestant, gapTrend }) => ({ contestant, gapTrend: thinned(gapTrend, points) }));
  const extent = shown.flatMap(({ gapTrend }) => gapTrend);
  if (!shown.some(({ gapTrend }) => gapTrend.length > 1)) return null;
  return (
    <Section
      title={say("The gap over time")}
      about={say(
        "Each agent’s gap to the crowd, over all questions up to that day. Below the line is better. Early values swing, since they rest on few questions.",
      )}
    >
      <div className="panels">
        {each(shown, (standing) => {
          const { key, name, color } = standing.contestant;
          const caption = <AgentLink agent={key} name={name} color={color} />;
          return <Trend {...crowdGapTrend(words, standing)} extent={extent} caption={caption} sides={undefined} />;
        })}
      </div>
    </Section>
  );
}

function HeadToHead({ standings, matches }: Pick<HomeProps, "standings" | "matches">): ReactElement | null {
  const { say } = useWords();
  const distinct = distinctMatches(matches);
  if (distinct.length === 0) return null;
  const isListed = distinct.length <= mostListedPairs;
  const scope = say(
    "Two agents, on the questions that both answered. Questions about one event count as one here, so these gaps can differ from those above.",
  );
  const rule = isListed
    ? say(
        "The dot is the first one’s gap to the second. One beats the other only when the whole line, its margin for luck, is on one side. The line appears with enough sweeps.",
      )
    : say("One beats the other only when its lead is too large to be luck. Follow a rival’s name for the figures.");
  return (
    <Section title={say("Head to head")} about={`${scope} ${rule}`}>
      {isListed ? (
        <MatchTable matches={distinct} standings={standings} />
      ) : (
        <RivalsTable matches={matches} standings={standings} />
      )}
    </Section>
  );
}
