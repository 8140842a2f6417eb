import type { ReactElement } from "react";
import type { MetricsJson } from "../../record/schemas/summaries.js";
import { formatCost, formatPercent, formatTotalCost, noFigure } from "../../text/format.js";
import { phrases } from "../../text/phrases.js";
import { formatDifference, formatRank, formatRankRange } from "../../text/standings.js";
import { type GapBar, gapColumn } from "../charts/gap-bars.js";
import type { Standing } from "../figures/standings.js";
import { crowdVerdictWords, gapRange, score } from "../words.js";
import { AgentLink, WithNote } from "./parts.js";
import { ChartTable, Table } from "./table.js";

export function StandingsTable({ standings }: { standings: Standing[] }): ReactElement {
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
          { head: "Brier score", kind: "figure", cell: ({ accuracy }) => score(accuracy?.brier) },
          { head: "Answered", kind: "figure", cell: ({ accuracy }) => formatPercent(accuracy?.coverage ?? null) },
          { head: costHead(standings[0]?.usage ?? null), kind: "figure", cell: ({ usage }) => costWords(usage) },
        ]}
      />
      <ChartTable
        label="The intervals behind the bars"
        stacked
        rows={standings}
        columns={[
          { head: "Agent", cell: ({ contestant }) => contestant.name },
          { head: "Thick bar", kind: "wide", cell: ({ accuracy }) => gapRange(accuracy?.vs_crowd?.ci ?? null) },
          {
            head: "Thin line",
            kind: "wide",
            cell: ({ accuracy }) => gapRange(accuracy?.vs_crowd?.confidence_sequence ?? null),
          },
          { head: "Scored", kind: "figure", cell: ({ accuracy }) => accuracy?.n ?? 0 },
        ]}
      />
    </>
  );
}

function AgentName({ contestant: { key, name, color, model, isRetired } }: Standing): ReactElement {
  return (
    <WithNote note={phrases(model.toLowerCase() !== name.toLowerCase() && model, isRetired && "retired")}>
      <AgentLink agent={key} name={name} color={color} />
    </WithNote>
  );
}

export function Gap({ accuracy }: Standing): ReactElement {
  const comparison = accuracy?.vs_crowd;
  return (
    <WithNote
      note={comparison?.confirmed ? <strong>{crowdVerdictWords(comparison)}</strong> : crowdVerdictWords(comparison)}
    >
      {comparison ? formatDifference(comparison.mean_diff) : noFigure}
    </WithNote>
  );
}

export function Rank({ accuracy }: Standing): ReactElement {
  const range = formatRankRange(accuracy?.rank_range);
  const isUnranked = accuracy !== null && accuracy.n > 0 && accuracy.rank === null;
  return (
    <WithNote note={isUnranked ? "answered too few" : range.includes("–") && `could be ${range}`}>
      {formatRank(accuracy?.rank)}
    </WithNote>
  );
}

type Usage = MetricsJson["usage"][number] | null;

/** Format 1 has only each agent's total. */
export function costHead(usage: Usage): string {
  return usage && usage.sweep_cost_usd === undefined ? "Cost in all" : "Cost per sweep";
}

export function costWords(usage: Usage): string {
  if (usage && usage.sweep_cost_usd === undefined)
    return formatTotalCost({ costUsd: usage.cost_usd, runsWithUnknownCost: usage.runs_with_unknown_cost });
  return formatCost(usage?.sweep_cost_usd ?? null);
}

function crowdBarOf({ contestant, accuracy }: Standing): GapBar | null {
  if (!accuracy?.vs_crowd) return null;
  const { mean_diff: gap, ci, confidence_sequence: strict } = accuracy.vs_crowd;
  return {
    gap,
    likely: ci,
    strict,
    color: contestant.color,
    label: `${formatDifference(gap)}, likely ${gapRange(ci)}`,
  };
}
