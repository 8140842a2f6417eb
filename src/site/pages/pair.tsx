import type { ReactElement } from "react";
import { pairVerdictOf, type Series } from "../../contract/standings.js";
import type { Call } from "../../record/stats/matchups.js";
import { Trend } from "../charts/trend.js";
import { pairTrend } from "../charts/trends.js";
import { CallsTable } from "../components/calls-table.js";
import { Baselines, baselineSentences, OtherRules } from "../components/caveats.js";
import { WaitForVerdict, waitHead, waitMeaning } from "../components/early-signs.js";
import { Page } from "../components/frame.js";
import { OperatorVoids } from "../components/operator-voids.js";
import { AsWritten, htmlPages, linkTo, useWords } from "../components/page.js";
import { Facts, Heading, Section } from "../components/parts.js";
import type { Match, SweepVoids } from "../data/standings.js";
import { hasWait } from "../early-signs.js";
import { pairMargins } from "../margins.js";
import { agentPath, cardPath, sitePaths } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { matchSummary, modelsBehind, modelsList } from "../verdict.js";

interface PairProps {
  match: Match;
  trend: Series;
  disagreements: Call[];
  voids: SweepVoids;
}

export function pairPage(
  { masthead }: SiteData,
  match: Match,
  history: Pick<PairProps, "trend" | "disagreements">,
  voids: SweepVoids,
): SiteFile[] {
  return htmlPages({ path: match.path, masthead }, { match, voids, ...history }, PairPage);
}

function PairPage({ match, trend, disagreements, voids }: PairProps): ReactElement {
  const words = useWords();
  const { say, rich } = words;
  const { names, meanDiff, strict, events, sweeps } = match;
  const [first, second] = names;
  const summary = matchSummary(match, words);
  const origin = say("From a daily test of AI agents on a prediction market’s questions.");
  const models = modelsList(match.models);
  const margins = pairMargins(match, words);
  const isWaiting = hasWait(match) && match.winner === null;
  const hasStrictReading = strict.interval !== null || pairVerdictOf(match) === "not-strict";
  const rule = say("One agent beats the other only when the whole margin is on its side of zero.");
  const strictRule = say("That must also hold in the strict reading, which puts back all that the operator voided.");
  return (
    <Page
      title={say("{first} against {second}: which forecasts better?", { first, second })}
      description={`${summary} ${origin} ${baselineSentences(match.entrants, words)}`.trim()}
      section={sitePaths.home}
      card={cardPath(match.path)}
    >
      <Heading kind={say("Head to head")} title={say("{first} against {second}", { first, second })}>
        {summary}
      </Heading>
      <Baselines entrants={match.entrants} />
      <OperatorVoids voids={voids} />
      <OtherRules />
      <Facts
        look="figures"
        facts={[
          [say("Gap"), words.gap(meanDiff)],
          [say("With a margin for luck"), margins.sequence],
          hasStrictReading && [say("In the strict reading"), margins.strict],
          isWaiting && [
            say(waitHead),
            <WaitForVerdict key="wait" wait={match} scoredSweeps={match.sweeps} isRetired={match.isOver} />,
          ],
        ]}
      />
      <p className="about">
        {say(
          "This rests on {events, plural, one {# event} other {# events}}, from {sweeps, plural, one {# sweep} other {# sweeps}}.",
          { events, sweeps },
        )}{" "}
        {models && rich(modelsBehind, { models: <AsWritten>{models}</AsWritten> })}
      </p>
      <Facts
        look="terms"
        facts={[
          [
            say("Gap"),
            rich(
              "The Brier score of {first} minus that of {second}. A Brier score is a forecast’s error, so a gap below zero favours {name}. Questions about one event count as one.",
              { first: linkTo(agentPath(match.a))(first), second: linkTo(agentPath(match.b))(second), name: first },
            ),
          ],
          [say("With a margin for luck"), hasStrictReading ? `${rule} ${strictRule}` : rule],
          isWaiting && [say(waitHead), say(waitMeaning)],
        ]}
      />
      <Section title={say("The gap over time")} about={say("Over all events up to that day.")}>
        <Trend {...pairTrend(words, match, trend)} />
      </Section>
      <Section
        title={say("Where they disagreed most")}
        about={say("The chance that each gave to what then happened. Higher is better.")}
      >
        <CallsTable label={say("Where they disagreed most")} names={names} calls={disagreements} />
      </Section>
    </Page>
  );
}
