import type { ReactElement } from "react";
import type { DuelJson } from "../../record/documents/duels.js";
import type { Format } from "../../record/formats.js";
import { scoredModelsOf } from "../../text/models.js";
import { phrases } from "../../text/phrases.js";
import { BetsSection } from "../components/agent-bets.js";
import { AgentForecasts } from "../components/agent-forecasts.js";
import { ModelsSection } from "../components/agent-models.js";
import { OutagesSection } from "../components/agent-outages.js";
import { BadgeSection } from "../components/badge-section.js";
import { Baselines, baselineSentences, OtherRules } from "../components/caveats.js";
import { Page } from "../components/frame.js";
import { MatchTable } from "../components/head-to-head.js";
import { OperatorVoids } from "../components/operator-voids.js";
import { AsWritten, htmlPages, useWords } from "../components/page.js";
import { Heading, Section } from "../components/parts.js";
import type { AgentHistory } from "../data/agent-history.js";
import type { ForecastHistory, Match, Standing, SweepVoids } from "../data/standings.js";
import { agentPath, cardPath, sitePaths } from "../paths.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { agentSummary } from "../verdict.js";

interface AgentProps extends ForecastHistory, AgentHistory {
  format: Format;
  standing: Standing;
  matches: Match[];
  duels: DuelJson[];
  voids: SweepVoids;
}

export function agentPage(
  site: SiteData,
  standing: Standing,
  history: ForecastHistory,
  matches: Match[],
  voids: SweepVoids,
  own: AgentHistory,
): SiteFile[] {
  const { masthead, record, metrics } = site;
  const { key } = standing.contestant;
  const props: AgentProps = {
    ...history,
    ...own,
    voids,
    format: record.format,
    standing,
    matches: matches.filter(({ a }) => a === key),
    duels: metrics.launch_day_duels.filter(({ agent }) => agent === key),
  };
  return htmlPages({ path: agentPath(key), masthead }, props, Agent);
}

function Agent(props: AgentProps): ReactElement {
  const words = useWords();
  const { say } = words;
  const { standing, matches, bets } = props;
  const { contestant, accuracy } = standing;
  const { key, name } = contestant;
  const summary = agentSummary(standing, words);
  return (
    <Page
      title={say("How well does {name} forecast?", { name })}
      description={`${say("Can an AI agent forecast better than a prediction market?")} ${summary} ${baselineSentences([contestant], words)}`.trim()}
      section={sitePaths.home}
      card={cardPath(agentPath(key))}
    >
      <AgentHeading {...props} summary={summary} />
      <Baselines entrants={[contestant]} />
      <OperatorVoids voids={props.voids} />
      <OtherRules />
      <AgentForecasts {...props} />
      {matches.length > 0 && (
        <Section
          title={say("Head to head")}
          about={say(
            "The dot is {name}’s gap to its rival on the questions that both answered, and the line is its margin for luck.",
            { name },
          )}
        >
          <MatchTable matches={matches} standings={[standing]} />
        </Section>
      )}
      <ModelsSection byModel={accuracy?.byModel ?? []} spells={props.spells} duels={props.duels} />
      <BetsSection agent={contestant} bets={bets} />
      <OutagesSection lostForecasts={accuracy?.lostToInfrastructure ?? 0} lostDays={props.lostDays} bets={bets} />
      <BadgeSection agent={key} name={contestant.name} alt={summary} />
    </Page>
  );
}

function AgentHeading({ standing, bets, summary }: AgentProps & { summary: string }): ReactElement {
  const { say, rich, list } = useWords();
  const { contestant, accuracy, formerNames } = standing;
  const { name, model, modelName, reasoning, isRetired } = contestant;
  const scored = [...new Set([...scoredModelsOf(accuracy), ...bets.models])];
  const hasChanged = scored.some((each) => each !== model);
  const kind = (
    <>
      {isRetired ? say("Retired agent") : say("Agent")} ·{" "}
      <AsWritten>{scored.length > 0 ? phrases(...scored) : modelName}</AsWritten>
      {reasoning && !hasChanged && <> · {rich("reasoning {level}", { level: <AsWritten>{reasoning}</AsWritten> })}</>}
    </>
  );
  const sentences = [
    summary,
    formerNames.length > 0 && say("It was formerly {names}.", { names: list(formerNames) }),
    hasChanged && !isRetired && say("It now runs {model}, and its scores include other models’ play.", { model }),
    isRetired && say("It no longer plays, and its record stands."),
  ];
  return (
    <Heading kind={kind} title={name}>
      {sentences.filter(Boolean).join(" ")}
    </Heading>
  );
}
