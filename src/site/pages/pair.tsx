import type { ReactElement } from "react";
import type { Series } from "../../contract/standings.js";
import { formatGrouped } from "../../text/format.js";
import { formatDifference } from "../../text/standings.js";
import { Trend } from "../charts/trend.js";
import { CallsTable } from "../components/calls-table.js";
import { matchWords } from "../components/head-to-head.js";
import { htmlPage, Link, Page } from "../components/page.js";
import { Facts, Heading, Section } from "../components/parts.js";
import { type Call, callsOf } from "../figures/calls.js";
import { largest, runningGapOf, type ScoredQuestion, scorePairsOf } from "../figures/scored-questions.js";
import { type Match, trendOf } from "../figures/standings.js";
import { agentPath, sitePaths } from "../paths.js";
import type { Publication } from "../publication.js";
import type { SiteFile } from "../site-file.js";
import { counted, gapRange } from "../words.js";

interface PairProps {
  match: Match;
  color: string;
  trend: Series;
  disagreements: Call[];
}

export function pairPage(publication: Publication, questions: ScoredQuestion[], match: Match): SiteFile {
  const scores = scorePairsOf(questions, match.a, match.b);
  // With two outcomes, the root of a Brier score is how far the forecast was from the result.
  const furthestApart = largest(scores, 10, ({ own, other }) => Math.abs(Math.sqrt(own) - Math.sqrt(other)));
  const props: PairProps = {
    match,
    color: publication.contestants.find(({ key }) => key === match.a)?.color ?? "",
    trend: trendOf(runningGapOf(scores, ({ market }) => market.event)),
    disagreements: callsOf(publication, furthestApart, match.a, match.b),
  };
  return htmlPage({ path: match.path, masthead: publication.masthead }, props, PairPage);
}

function PairPage({ match, color, trend, disagreements }: PairProps): ReactElement {
  const { names, meanDiff, interval, n, events, sweeps } = match;
  const [a, b] = names;
  const title = `${a} against ${b}`;
  const summary = `${matchWords(match)}, on the ${counted(n, "question")} that both answered.`;
  return (
    <Page title={`${title}: which forecasts better?`} description={summary} section={sitePaths.home}>
      <Heading kind="Head to head" title={title}>
        {summary}
      </Heading>
      <Facts
        look="figures"
        facts={[
          ["Gap", formatDifference(meanDiff)],
          ["With a margin for luck", interval ? gapRange(interval) : "too early"],
          ["Events", formatGrouped(events)],
          ["Sweeps", formatGrouped(sweeps)],
        ]}
      />
      <p className="about">
        The gap is the Brier score of <Link to={agentPath(match.a)}>{a}</Link> minus that of{" "}
        <Link to={agentPath(match.b)}>{b}</Link>. A Brier score is a forecast’s error, so a gap below zero favours {a}.
        Questions about one event count as one. One agent beats the other only when the whole margin is on its side of
        zero.
      </p>
      <Section title="The gap over time" about="Over all events up to that day.">
        <Trend
          label={`The gap between ${a} and ${b}`}
          series={trend}
          color={color}
          valueName="Gap"
          zero="level"
          sides={[`${b} ahead`, `${a} ahead`]}
          format={formatDifference}
        />
      </Section>
      <Section
        title="Where they disagreed most"
        about="The chance that each gave to what then happened. Higher is better."
      >
        <CallsTable label="The largest disagreements" names={names} calls={disagreements} />
      </Section>
    </Page>
  );
}
