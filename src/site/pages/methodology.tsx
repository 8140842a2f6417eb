import type { ReactElement } from "react";
import { type Rules, standardRules } from "../../contract/rules.js";
import type { MethodologyJson } from "../../record/documents/governance.js";
import { methodologyDocument } from "../../record/documents/governance.js";
import { leastSweeps } from "../../record/stats/confidence-sequence.js";
import { voidLimitWords } from "../../text/actions.js";
import { formatLongDate, formatShortDate } from "../../text/calendar.js";
import { capitalised, formatCents, formatPercent, listWords, noFigure } from "../../text/format.js";
import { phrases } from "../../text/phrases.js";
import { Page } from "../components/frame.js";
import { each, htmlPages, Link } from "../components/page.js";
import { AgentLink, Facts, Heading, Section, WithNote } from "../components/parts.js";
import { Table } from "../components/table.js";
import { sitePaths } from "../paths.js";
import { ruleMeanings } from "../rule-meanings.js";
import type { SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";
import { counted, valueAt } from "../words.js";

const summary = "The rules and the exact prompts in force, how they have changed, and who runs the benchmark.";

export function methodologyPage({ masthead, record }: SiteData): SiteFile[] {
  return htmlPages(
    { path: sitePaths.methodology, masthead },
    methodologyDocument.write(record, record.format),
    Methodology,
  );
}

function Methodology(methodology: MethodologyJson): ReactElement {
  const { rules, prompts, roster, changelog, operator, disclosure, methodology_version: version } = methodology;
  return (
    <Page title="How the benchmark works" description={summary} section={sitePaths.methodology}>
      <Heading kind={`Methodology ${version}`} title="How the benchmark works">
        {summary}
      </Heading>
      <Section title="Who runs it">
        <Facts
          look="list"
          facts={[
            ["Operator", operator ?? "Not stated."],
            [
              "Disclosure",
              <p key="disclosure" className="rationale">
                {disclosure ?? "The operator has made none."}
              </p>,
            ],
            ["Seasons", seasonsWords(methodology.seasons)],
          ]}
        />
      </Section>
      <Section title="In short">
        <Outline rules={{ ...standardRules, ...rules }} format={methodology.export_format ?? 1} />
      </Section>
      <Section title="The agents">
        <Table
          label="The agents"
          stacked
          rows={roster}
          columns={[
            { head: "Agent", cell: ({ key, name, color }) => <AgentLink agent={key} name={name} color={color} /> },
            {
              head: "Model",
              kind: "wide",
              cell: ({ model, model_id }) => <WithNote note={model_id !== model && model_id}>{model}</WithNote>,
            },
            { head: "Program", cell: ({ cli }) => cli },
            { head: "Reasoning", cell: ({ reasoning }) => reasoning ?? noFigure },
          ]}
        />
      </Section>
      <Differences {...methodology} />
      <Section title="Every rule in force">
        <div className="list">
          <Table
            label="Every rule in force"
            rows={Object.entries(rules)}
            columns={[
              { head: "Rule", cell: ([rule]) => <RuleName rule={rule} /> },
              { head: "Value", kind: "figure", cell: ([, value]) => valueWords(value) },
            ]}
          />
        </div>
      </Section>
      <Section
        title="The exact prompts"
        about="Words in braces are filled in for each run. Each transcript begins with the prompt that its agent was given."
      >
        <h3>For a sweep</h3>
        <pre>{prompts.sweep}</pre>
        <h3>For a betting round</h3>
        <pre>{prompts.round}</pre>
        <h3>Added in a high-stakes round</h3>
        <pre>{prompts.high_stakes.trim()}</pre>
      </Section>
      <Section title="Changelog">
        <ol className="timeline">
          {each(changelog.toReversed(), ({ date, change, reason, source }) => (
            <li>
              <p className="when">
                <WithNote note={source === "methodology" && `Methodology ${version}`}>{formatShortDate(date)}</WithNote>
              </p>
              <p className="rationale">{phrases(change, reason && `Reason: ${reason}`)}</p>
            </li>
          ))}
        </ol>
      </Section>
    </Page>
  );
}

function seasonsWords(seasons: string[]): string {
  if (seasons.length === 0) return "Season 1 has no date yet, so all play is practice.";
  const starts = listWords(seasons.map((date, index) => `Season ${index + 1} from ${formatLongDate(date)}`));
  return `${starts}. Earlier play is practice. From Season 2 the rules are frozen.`;
}

/** Format 1 had neither pairs nor the stricter confirmation, so its outline leaves them out. */
function Outline({ rules, format }: { rules: Rules; format: number }): ReactElement {
  const hasRankScores = format > 1;
  const clock = (seconds: number): string =>
    seconds % 60 === 0 ? counted(seconds / 60, "minute") : counted(seconds, "second");
  const needs = counted(rules.confirm_min_events, "event") + (hasRankScores ? ` and ${leastSweeps} sweeps` : "");
  return (
    <Facts
      look="list"
      facts={[
        [
          "Agents",
          "Each agent is a model inside its own command-line program, which runs in a fresh sandbox and may research on the web. All start together, on one clock.",
        ],
        [
          "Questions",
          `Open prediction markets that close in ${counted(rules.min_minutes_to_close, "minute")} to ${counted(rules.max_days_to_close, "day")}, whose favourite costs at most ${formatCents(rules.max_favourite_price)}, and that are not about death, violence or disaster.`,
        ],
        [
          "The sweep",
          `Each day at ${String(rules.sweep_hour_utc).padStart(2, "0")}:00 UTC, every agent has ${clock(rules.sweep_seconds)} to give a chance to each outcome of the same questions, up to ${rules.sweep_markets} of them. The forecasts are then sealed and published. The crowd’s forecast is the market’s price at the sweep.`,
        ],
        [
          "Scoring",
          "A forecast’s Brier score is half the sum of its squared errors over the outcomes. Saying 70% scores 0.09 if the thing happens, and 0.49 if it does not. An agent’s gap is its mean score minus the crowd’s on the same questions. A market that splits 50/50, is cancelled, or had resolved before the seal is not scored.",
        ],
        [
          "Rank",
          `Agents rank by their gap${hasRankScores ? ", with a skipped question counted as a tie with the crowd, so that skipping gains nothing" : ""}. One that answers under ${formatPercent(rules.min_coverage)} of its questions has no rank.${format > 2 ? " Neither an excuse nor its own report of an outage raises that share." : ""}`,
        ],
        [
          "Confirmation",
          `A 95% bootstrap interval gives a first verdict. But an interval that is read every day will sooner or later exclude zero by chance. So a verdict is confirmed only by a confidence sequence, a wider interval that allows for daily reading. It counts each event once, and needs ${needs}.`,
        ],
        format > 2 && [
          "The strict reading",
          "Each confidence sequence is worked out a second time, with the operator’s voids and excuses undone, and with the crowd’s prices from the end of each sweep. Nothing is confirmed unless both agree. So no claim comes from the operator’s choices, or from copying a later price.",
        ],
        hasRankScores && [
          "Head to head",
          "Two agents are compared on the questions that both answered, by the same kind of interval, widened so that all pairs share one 5% chance of a false claim. A claim is about the questions so far, and can lapse.",
        ],
        [
          "Betting",
          `In up to ${counted(rules.rounds_per_day, "round")} a day, each agent has ${clock(rules.bet_seconds)} to bet ${counted(rules.stake, "token")} on one market. No bet in time is a forfeit. Pre-season rounds, high-stakes rounds and summoned rounds are exhibitions, and are in no table.`,
        ],
        [
          "Started by hand",
          "The operator may start the day’s sweep, or a regular round on an eligible market, in place of the schedule. Such play counts like any other, and its page says that the operator started it.",
        ],
        [
          "Faults",
          <p key="faults">
            An outage, a failed login or a usage limit voids a round for everyone, and is never counted as a missed
            forecast. Each is a public <Link to={sitePaths.incidents}>incident</Link>, as is every void by the operator.{" "}
            {voidLimitWords}
          </p>,
        ],
      ]}
    />
  );
}

function Differences({ differences, methodology_version: version, export_format }: MethodologyJson): ReactElement {
  return (
    <section id="differences">
      <h2>How it differs from methodology {version}</h2>
      {differences.length === 0 ? (
        <p>Every rule has its standard value.</p>
      ) : (
        <div className="list">
          <Table
            label="Rules that differ"
            rows={differences}
            columns={[
              { head: "Rule", cell: ({ rule }) => <RuleName rule={rule} /> },
              { head: "Standard", kind: "figure", cell: ({ standard }) => valueWords(standard) },
              { head: "Here", kind: "figure", cell: ({ in_force }) => valueWords(in_force) },
            ]}
          />
        </div>
      )}
      {export_format !== undefined && (
        <p className="about more">
          Pitboss also counts a skipped question as a tie, waits {leastSweeps} sweeps before it confirms anything, and
          compares agents head to head.
        </p>
      )}
    </section>
  );
}

/** A correction of the first release has no entry among the meanings, and its name reads as a phrase. */
function RuleName({ rule }: { rule: string }): ReactElement {
  return (
    <WithNote note={<code>{rule}</code>}>
      {valueAt(ruleMeanings, rule) ?? capitalised(rule.replaceAll("_", " "))}
    </WithNote>
  );
}

function valueWords(value: number | boolean | undefined): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value);
}
