import type { ReactElement } from "react";
import type { Spending } from "../../contract/standings.js";
import type { FigureColumn } from "../../record/figures/figure.js";
import type { ForecastLine } from "../../record/figures/forecasts.js";
import { forecastColumn, shownForecastColumns } from "../../record/figures/forecasts.js";
import { usageColumn } from "../../record/figures/usage.js";
import type { Format } from "../../record/formats.js";
import { noFigure } from "../../text/format.js";
import type { Message } from "../../text/message.js";
import { message } from "../../text/message.js";
import { earnedByWords } from "../../text/models.js";
import { phrases } from "../../text/phrases.js";
import { formatRank, formatRankRange } from "../../text/standings.js";
import { ChartLink, standingsChartPath } from "../charts/chart-link.js";
import { type GapBar, gapColumn } from "../charts/gap-bars.js";
import type { Standing } from "../data/standings.js";
import type { Words } from "../language/words.js";
import { crowdMargins } from "../margins.js";
import { standingVerdictWords } from "../verdict.js";
import { useWords } from "./page.js";
import { AgentLink, WithNote } from "./parts.js";
import { ChartTable, type Column, figureColumn, Table } from "./table.js";

export function StandingsTable({ standings, format }: { standings: Standing[]; format: Format }): ReactElement {
  const words = useWords();
  const { say } = words;
  const margin = (head: Message, which: keyof ReturnType<typeof crowdMargins>): Column<Standing> => ({
    head: say(head),
    kind: "wide",
    cell: ({ accuracy }) => (accuracy?.vsCrowd ? crowdMargins(accuracy.vsCrowd, words)[which] : noFigure),
  });
  const overtaking = overtakingSentence(standings, words);
  return (
    <>
      <Table
        label={say("Forecast standings")}
        stacked
        rows={standings}
        columns={[
          { head: say("Agent"), cell: (standing) => <AgentName {...standing} /> },
          gapColumn({
            head: say("Gap to the crowd, as a chart"),
            zero: say("crowd"),
            rows: standings,
            barOf: (standing) => crowdBarOf(standing, words),
          }),
          { head: say("Gap to the crowd"), kind: "wide", cell: (standing) => <Gap {...standing} /> },
          { head: say("Rank"), kind: "figure", cell: (standing) => <Rank {...standing} /> },
          ...shownForecastColumns.site.map((figure) => figureColumn(words, figure, lineOf)),
          figureColumn(words, costColumnIn(format), ({ usage }: Standing) => usage),
        ]}
      />
      {overtaking && <p className="more">{overtaking}</p>}
      <div className="under-chart">
        <ChartTable
          label={say("The intervals behind the bars")}
          stacked
          rows={standings}
          columns={[
            { head: say("Agent"), cell: ({ contestant }) => contestant.name },
            margin(message("Thick bar"), "likely"),
            margin(message("Thin line"), "sequence"),
            ...(format > 2 ? [margin(message("In the strict reading"), "strict")] : []),
            ...(format > 1 ? [figureColumn(words, forecastColumn.rankScore, lineOf)] : []),
            figureColumn(words, forecastColumn.n, lineOf),
          ]}
        />
        <ChartLink file={standingsChartPath} />
      </div>
    </>
  );
}

/** Explains the highest place at which the ranks and the gaps disagree, if they do. */
function overtakingSentence(standings: Standing[], words: Words): string | undefined {
  const ranked = standings.flatMap(({ contestant: { name }, accuracy }) =>
    accuracy?.rank && accuracy.vsCrowd && accuracy.rankScore !== null
      ? { name, gap: accuracy.vsCrowd.meanDiff, rankScore: accuracy.rankScore }
      : [],
  );
  return ranked.flatMap((higher, place) => {
    const lower = ranked[place + 1];
    if (!lower || lower.gap >= higher.gap) return [];
    return words.say(
      "{lower} has a better gap than {higher}, yet ranks lower. For the rank, a skipped question counts as a tie with the crowd, which gives {higher} {higherGap} and {lower} {lowerGap}.",
      {
        lower: lower.name,
        higher: higher.name,
        lowerGap: words.gap(lower.rankScore),
        higherGap: words.gap(higher.rankScore),
      },
    );
  })[0];
}

function AgentName({ contestant, accuracy, formerNames }: Standing): ReactElement {
  const { say, list } = useWords();
  const { key, name, color, modelName, isRetired } = contestant;
  const model = earnedByWords(accuracy?.models) || modelName;
  const note = phrases(
    model.toLowerCase() !== name.toLowerCase() && model,
    formerNames.length > 0 && say("formerly {names}", { names: list(formerNames) }),
    isRetired && say("retired"),
  );
  return (
    <WithNote note={note}>
      <AgentLink agent={key} name={name} color={color} />
    </WithNote>
  );
}

export function Gap({ accuracy }: Standing): ReactElement {
  const { say, gap } = useWords();
  const comparison = accuracy?.vsCrowd;
  const verdict = say(standingVerdictWords(accuracy));
  return (
    <WithNote note={comparison?.confirmed ? <strong>{verdict}</strong> : verdict}>
      {comparison ? gap(comparison.meanDiff) : noFigure}
    </WithNote>
  );
}

export function Rank({ accuracy }: Standing): ReactElement {
  const { say } = useWords();
  const ranks = formatRankRange(accuracy?.rankRange);
  const isUnranked = accuracy !== null && accuracy.n > 0 && accuracy.rank === null;
  return (
    <WithNote note={isUnranked ? say("answered too few") : ranks.includes("–") && say("could be {ranks}", { ranks })}>
      {formatRank(accuracy?.rank)}
    </WithNote>
  );
}

export function crowdBarOf({ contestant, accuracy }: Standing, words: Words): GapBar | null {
  if (!accuracy?.vsCrowd) return null;
  const { meanDiff: gap, ci, sequence } = accuracy.vsCrowd;
  const margin = crowdMargins(accuracy.vsCrowd, words).likely;
  const label = words.say("{gap} (margin for luck: {margin})", { gap: words.gap(gap), margin });
  return { gap, likely: ci, sequence, color: contestant.color, label };
}

/** Format 1 has only each agent's total. */
export function costColumnIn(format: Format): FigureColumn<Spending | null> {
  return format === 1 ? usageColumn.costUsd : usageColumn.sweepCostUsd;
}

export function lineOf({ accuracy, contestant }: Standing): ForecastLine {
  return accuracy ?? { name: contestant.name, n: 0 };
}
