import type { ReactElement } from "react";
import { standardRules } from "../../contract/rules.js";
import type { MethodologyJson } from "../../record/documents/governance.js";
import { methodologyDocument } from "../../record/documents/governance.js";
import { leastSweeps } from "../../record/stats/confidence-sequence.js";
import { noFigure } from "../../text/format.js";
import { Page } from "../components/frame.js";
import { MethodOutline } from "../components/method-outline.js";
import { NewsStory, spaced } from "../components/news.js";
import { AsWritten, each, htmlPages, useWords } from "../components/page.js";
import { AgentLink, Facts, Heading, Section, WithNote } from "../components/parts.js";
import { Table } from "../components/table.js";
import { changeNews, seasonSentences } from "../news/changes.js";
import { sitePaths } from "../paths.js";
import { promptNames, ruleMeaningOf, ruleValueWords } from "../rule-meanings.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";

export function methodologyPage({ masthead, record }: SiteData): SiteFile[] {
  return htmlPages(
    { path: sitePaths.methodology, masthead },
    methodologyDocument.write(record, record.format),
    Methodology,
  );
}

function Methodology(methodology: MethodologyJson): ReactElement {
  const words = useWords();
  const { say } = words;
  const { rules, prompts, methodology_version: version, transcript_days: count } = methodology;
  const title = say("How the benchmark works");
  const summary = say("The rules and the exact prompts in force, how they have changed, and who runs the benchmark.");
  return (
    <Page title={title} description={summary} section={sitePaths.methodology}>
      <Heading kind={say("Methodology {version}", { version })} title={title}>
        {summary}
      </Heading>
      <Operator {...methodology} />
      <Section title={say("In short")}>
        <MethodOutline rules={{ ...standardRules, ...rules }} format={methodology.export_format ?? 1} />
        {count && (
          <p className="more" id="transcripts">
            {say("Transcripts stay on the site for {count, plural, one {# day} other {# days}}.", { count })}
          </p>
        )}
      </Section>
      <Roster {...methodology} />
      <Differences {...methodology} />
      <Section title={say("Every rule in force")}>
        <div className="list">
          <Table
            label={say("Every rule in force")}
            rows={Object.entries(rules)}
            columns={[
              { head: say("Rule"), cell: ([rule]) => <RuleName rule={rule} /> },
              { head: say("Value"), kind: "figure", cell: ([, value]) => ruleValueWords(value, words) },
            ]}
          />
        </div>
      </Section>
      <Section
        title={say("The exact prompts")}
        about={say(
          "Words in braces are filled in for each run. Each transcript begins with the prompt that its agent was given.",
        )}
      >
        <h3>{say(promptNames.sweep)}</h3>
        <pre lang="en">{prompts.sweep}</pre>
        <h3>{say(promptNames.round)}</h3>
        <pre lang="en">{prompts.round}</pre>
        <h3>{say(promptNames.highStakes)}</h3>
        <pre lang="en">{prompts.high_stakes.trim()}</pre>
      </Section>
      <Changelog {...methodology} />
    </Page>
  );
}

function Operator({ operator, disclosure, seasons }: MethodologyJson): ReactElement {
  const words = useWords();
  const { say } = words;
  const frozen = seasons.length > 0 && say("Earlier play is practice. From Season 2 the rules are frozen.");
  return (
    <Section title={say("Who runs it")}>
      <Facts
        look="list"
        facts={[
          [say("Operator"), operator === null ? say("Not stated.") : <AsWritten key="name">{operator}</AsWritten>],
          [
            say("Disclosure"),
            <p key="disclosure" className="rationale">
              {disclosure === null ? say("The operator has made none.") : <AsWritten>{disclosure}</AsWritten>}
            </p>,
          ],
          [say("Seasons"), spaced([...seasonSentences(seasons, words), frozen])],
        ]}
      />
    </Section>
  );
}

function Roster({ roster }: MethodologyJson): ReactElement {
  const { say } = useWords();
  return (
    <Section title={say("The agents")}>
      <Table
        label={say("The agents")}
        stacked
        rows={roster}
        columns={[
          { head: say("Agent"), cell: ({ key, name, color }) => <AgentLink agent={key} name={name} color={color} /> },
          {
            head: say("Model"),
            kind: "wide",
            cell: ({ model, model_id }) => (
              <WithNote note={model_id !== model && <AsWritten>{model_id}</AsWritten>}>
                <AsWritten>{model}</AsWritten>
              </WithNote>
            ),
          },
          { head: say("Program"), cell: ({ cli }) => <AsWritten>{cli}</AsWritten> },
          { head: say("Reasoning"), cell: ({ reasoning }) => <AsWritten>{reasoning ?? noFigure}</AsWritten> },
        ]}
      />
    </Section>
  );
}

function Differences({ differences, methodology_version: version, export_format }: MethodologyJson): ReactElement {
  const words = useWords();
  const { say } = words;
  return (
    <section id="differences">
      <h2>{say("How it differs from methodology {version}", { version })}</h2>
      {differences.length === 0 ? (
        <p>{say("Every rule has its standard value.")}</p>
      ) : (
        <div className="list">
          <Table
            label={say("Rules that differ")}
            rows={differences}
            columns={[
              { head: say("Rule"), cell: ({ rule }) => <RuleName rule={rule} /> },
              { head: say("Standard"), kind: "figure", cell: ({ standard }) => ruleValueWords(standard, words) },
              { head: say("Here"), kind: "figure", cell: ({ in_force }) => ruleValueWords(in_force, words) },
            ]}
          />
        </div>
      )}
      {export_format !== undefined && (
        <p className="about more">
          {spaced([
            say(
              "Pitboss also counts a skipped question as a tie, waits {count, number} sweeps before it confirms anything, and compares agents head to head.",
              { count: leastSweeps },
            ),
            export_format > 2 &&
              say(
                "A verdict or a head-to-head win must also hold in the strict reading. Possible ranks cover both readings.",
              ),
          ])}
        </p>
      )}
    </section>
  );
}

function Changelog({ changelog, methodology_version: version }: MethodologyJson): ReactElement {
  const words = useWords();
  const { say } = words;
  return (
    <Section title={say("Changelog")}>
      <ol className="timeline">
        {each(changelog.toReversed(), ({ date, source, change, reason, code = null, params = null }) => (
          <li>
            <p className="when">
              <WithNote note={source === "methodology" && say("Methodology {version}", { version })}>
                {words.shortDate(date)}
              </WithNote>
            </p>
            <NewsStory news={changeNews({ change, reason, code, params }, words)} heading="h3" />
          </li>
        ))}
      </ol>
    </Section>
  );
}

function RuleName({ rule }: { rule: string }): ReactElement {
  return <WithNote note={<code>{rule}</code>}>{ruleMeaningOf(rule, useWords())}</WithNote>;
}
