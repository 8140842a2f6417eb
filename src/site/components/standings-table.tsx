import type { ReactElement } from "react";
import type { Spending } from "../../contract/standings.js";
import type { FigureColumn } from "../../record/figures/figure.js";
import type { ForecastLine } from "../../record/figures/forecasts.js";
import { forecastColumn, shownForecastColumns, vsCrowdColumn } from "../../record/figures/forecasts.js";
import { usageColumn } from "../../record/figures/usage.js";
import type { Format } from "../../record/formats.js";
import { noFigure } from "../../text/format.js";
import { formerlyWords } from "../../text/former-names.js";
import { earnedByWords } from "../../text/models.js";
import { phrases } from "../../text/phrases.js";
import { formatDifference, formatRank, formatRankRange } from "../../text/standings.js";
import { type GapBar, gapColumn } from "../charts/gap-bars.js";
import type { Standing } from "../data/standings.js";
import { crowdVerdictWords, gapRange } from "../words.js";
import { useWords } from "./page.js";
import { AgentLink, WithNote } from "./parts.js";
import { ChartTable, figureColumn, Table } from "./table.js";

export function StandingsTable({ standings, format }: { standings: Standing[]; format: Format }): ReactElement {
  const words = useWords();
  return (
    <>
      <Table
        label="Forecast standings"
        stacked
        rows={standings}
        columns={[
          { head: "Agent", cell: (standing) => <AgentName {...standing} /> },
          gapColumn({ head: "Gap to the crowd, as a chart", zero: "crowd", rows: standings, barOf: crowdBarOf }),
          { head: "Gap to the crowd", kind: "wide", cell: (standing) => <Gap {...standing} /> },
          { head: "Rank", kind: "figure", cell: (standing) => <Rank {...standing} /> },
          ...shownForecastColumns.site.map((figure) => figureColumn(words, figure, lineOf)),
          figureColumn(words, costColumnIn(format), ({ usage }: Standing) => usage),
        ]}
      />
      <ChartTable
        label="The intervals behind the bars"
        stacked
        rows={standings}
        columns={[
          { head: "Agent", cell: ({ contestant }) => contestant.name },
          ...[vsCrowdColumn.ci, vsCrowdColumn.sequence, forecastColumn.n].map((figure) =>
            figureColumn(words, figure, lineOf),
          ),
        ]}
      />
    </>
  );
}

function AgentName({ contestant, accuracy, formerNames }: Standing): ReactElement {
  const { key, name, color, modelName, isRetired } = contestant;
  const model = earnedByWords(accuracy?.models) || modelName;
  const formerly = formerlyWords(formerNames);
  return (
    <WithNote note={phrases(model.toLowerCase() !== name.toLowerCase() && model, formerly, isRetired && "retired")}>
      <AgentLink agent={key} name={name} color={color} />
    </WithNote>
  );
}

export function Gap({ accuracy }: Standing): ReactElement {
  const comparison = accuracy?.vsCrowd;
  return (
    <WithNote
      note={comparison?.confirmed ? <strong>{crowdVerdictWords(comparison)}</strong> : crowdVerdictWords(comparison)}
    >
      {comparison ? formatDifference(comparison.meanDiff) : noFigure}
    </WithNote>
  );
}

export function Rank({ accuracy }: Standing): ReactElement {
  const range = formatRankRange(accuracy?.rankRange);
  const isUnranked = accuracy !== null && accuracy.n > 0 && accuracy.rank === null;
  return (
    <WithNote note={isUnranked ? "answered too few" : range.includes("–") && `could be ${range}`}>
      {formatRank(accuracy?.rank)}
    </WithNote>
  );
}

function crowdBarOf({ contestant, accuracy }: Standing): GapBar | null {
  if (!accuracy?.vsCrowd) return null;
  const { meanDiff: gap, ci, sequence } = accuracy.vsCrowd;
  return {
    gap,
    likely: ci,
    sequence,
    color: contestant.color,
    label: `${formatDifference(gap)}, likely ${gapRange(ci)}`,
  };
}

/** Format 1 has only each agent's total. */
export function costColumnIn(format: Format): FigureColumn<Spending | null> {
  return format === 1 ? usageColumn.costUsd : usageColumn.sweepCostUsd;
}

export function lineOf({ accuracy, contestant }: Standing): ForecastLine {
  return accuracy ?? { name: contestant.name, n: 0 };
}
