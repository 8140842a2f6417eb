// How an agent's forecasts have gone: its figures, its trend, its calibration, and its best and worst calls.
import type { ReactElement } from "react";
import type { GroupScore } from "../../contract/profile.js";
import { shownForecastColumns } from "../../record/figures/forecasts.js";
import type { Format } from "../../record/formats.js";
import type { Call } from "../../record/stats/matchups.js";
import { Calibration, calibrationGuide, leanSentences } from "../charts/calibration.js";
import { Trend } from "../charts/trend.js";
import { crowdGapGuide, crowdGapTrend } from "../charts/trends.js";
import type { AgentHistory } from "../data/agent-history.js";
import type { ForecastHistory, Standing } from "../data/standings.js";
import { crowdMargins } from "../margins.js";
import { CallsTable } from "./calls-table.js";
import { EarlySignsSection } from "./early-signs.js";
import { AsWritten, useWords } from "./page.js";
import { Facts, figureFacts, Section, WithNote } from "./parts.js";
import { costColumnIn, Gap, lineOf, Rank } from "./standings-table.js";
import { Table } from "./table.js";

const mostCategories = 20;

type ForecastsProps = ForecastHistory & AgentHistory & { format: Format; standing: Standing };

export function AgentForecasts(props: ForecastsProps): ReactElement | null {
  const words = useWords();
  const { say } = words;
  const { format, standing, lean, best } = props;
  const { contestant, accuracy, usage } = standing;
  if (!accuracy?.vsCrowd) return null;
  const margins = crowdMargins(accuracy.vsCrowd, words);
  const hasOwnStrictMargin = accuracy.vsCrowd.strict.interval !== null && margins.strict !== margins.sequence;
  const [leanVerdict, leanEvidence] = lean ? leanSentences(words, lean) : [];
  return (
    <>
      <Facts
        look="figures"
        facts={[
          [say("Gap to the crowd"), <Gap key="gap" {...standing} />],
          [say("Rank"), <Rank key="rank" {...standing} />],
          ...figureFacts(words, shownForecastColumns.site, lineOf(standing)),
          ...figureFacts(words, [costColumnIn(format)], usage),
        ]}
      />
      <Section title={say("The gap over time")} about={say(crowdGapGuide)}>
        <Trend {...crowdGapTrend(words, standing)} />
        <p className="about">
          {say(
            "Its 95% margin for luck: {likely}. The wider margin that a confirmed verdict needs: {sequence}.",
            margins,
          )}
          {hasOwnStrictMargin &&
            ` ${say("In the strict reading, which puts back all that the operator voided or excused: {strict}.", margins)}`}
        </p>
      </Section>
      <EarlySignsSection standings={[standing]} />
      <div className="columns">
        <Section title={say("Calibration")} about={say(calibrationGuide)}>
          {lean && (
            <p>
              <strong>{leanVerdict}</strong> {leanEvidence}
            </p>
          )}
          <Calibration agent={contestant} bins={accuracy.calibration} />
        </Section>
        <Categories categories={props.categories} />
      </div>
      <Section title={say("Best calls")} about={say("Where it beat the crowd by most.")}>
        <CallsTable label={say("Best calls")} names={[contestant.name]} calls={best} />
      </Section>
      <Section title={say("Worst calls")} about={say("Its worst Brier score, then where the crowd beat it by most.")}>
        <CallsTable label={say("Worst calls")} names={[contestant.name]} calls={worstCallsOf(props)} />
      </Section>
    </>
  );
}

/** The largest error is no large gap if the crowd was as wrong, so it is listed in its own right. */
function worstCallsOf({ largestError, worst }: ForecastsProps): Call[] {
  if (!largestError) return worst;
  const { date, position } = largestError;
  return [largestError, ...worst.filter((call) => call.date !== date || call.position !== position)];
}

function Categories({ categories }: { categories: GroupScore[] }): ReactElement {
  const { say, score, gap } = useWords();
  return (
    <Section
      title={say("By category")}
      about={say("These confirm nothing: among many categories, some stand out by chance.")}
    >
      <Table
        label={say("By category")}
        rows={categories.slice(0, mostCategories)}
        columns={[
          {
            head: say("Category"),
            cell: ({ key, n }) => (
              <WithNote note={say("{count, plural, one {# question} other {# questions}}", { count: n })}>
                <AsWritten>{key}</AsWritten>
              </WithNote>
            ),
          },
          { head: say("Brier"), kind: "figure", cell: ({ brier }) => score(brier) },
          { head: say("Crowd"), kind: "figure", cell: ({ crowdBrier }) => score(crowdBrier) },
          { head: say("Gap"), kind: "figure", cell: ({ brier, crowdBrier }) => gap(brier - crowdBrier) },
        ]}
      />
      {categories.length > mostCategories && (
        <p className="about">
          {say("These are the largest of {count, number} categories.", { count: categories.length })}
        </p>
      )}
    </Section>
  );
}
