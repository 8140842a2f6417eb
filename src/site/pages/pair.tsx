import type { ReactElement } from "react";
import type { Series } from "../../contract/standings.js";
import type { Call } from "../../record/stats/matchups.js";
import { formatGrouped } from "../../text/format.js";
import { formatDifference } from "../../text/standings.js";
import { Trend } from "../charts/trend.js";
import { CallsTable } from "../components/calls-table.js";
import { Page } from "../components/frame.js";
import { matchWords } from "../components/head-to-head.js";
import { OperatorVoids } from "../components/operator-voids.js";
import { htmlPages, Link } from "../components/page.js";
import { Facts, Heading, Section } from "../components/parts.js";
import type { Match } from "../data/standings.js";
import { agentPath, sitePaths } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { counted, gapRange } from "../words.js";

interface PairProps {
  match: Match;
  color: string;
  trend: Series;
  disagreements: Call[];
  voids: string;
}

export function pairPage(
  { masthead, record }: SiteData,
  match: Match,
  history: Pick<PairProps, "trend" | "disagreements">,
  voids: string,
): SiteFile[] {
  const color = record.everyContestant.find(({ key }) => key === match.a)?.color ?? "";
  return htmlPages({ path: match.path, masthead }, { match, color, voids, ...history }, PairPage);
}

function PairPage({ match, color, trend, disagreements, voids }: PairProps): ReactElement {
  const { names, meanDiff, interval, strict, n, events, sweeps } = match;
  const [a, b] = names;
  const title = `${a} against ${b}`;
  const summary = `${matchWords(match)}, on the ${counted(n, "question")} that both answered.`;
  return (
    <Page title={`${title}: which forecasts better?`} description={summary} section={sitePaths.home}>
      <Heading kind="Head to head" title={title}>
        {summary} {match.models}
      </Heading>
      <OperatorVoids words={voids} />
      <Facts
        look="figures"
        facts={[
          ["Gap", formatDifference(meanDiff)],
          ["With a margin for luck", interval ? gapRange(interval) : "too early"],
          strict.interval !== null && ["In the strict reading", gapRange(strict.interval)],
          ["Events", formatGrouped(events)],
          ["Sweeps", formatGrouped(sweeps)],
        ]}
      />
      <p className="about">
        The gap is the Brier score of <Link to={agentPath(match.a)}>{a}</Link> minus that of{" "}
        <Link to={agentPath(match.b)}>{b}</Link>. A Brier score is a forecast’s error, so a gap below zero favours {a}.
        Questions about one event count as one. One agent beats the other only when the whole margin is on its side of
        zero.
        {strict.interval && " So must that of the strict reading be, which puts back all that the operator voided."}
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
