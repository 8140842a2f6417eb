import type {
  BettingRecord,
  BettingStanding,
  CrowdComparison,
  DuelStanding,
  ForecastStanding,
  Interval,
  ModelStanding,
  Spending,
  Standings,
} from "../../contract/standings.js";
import type { Status } from "../../contract/status.js";
import {
  formatBrier,
  formatCount,
  formatPercent,
  formatSigned,
  formatTokens,
  formatTotalCost,
  noFigure,
} from "../../text/format.js";
import { clamp, fit } from "../layout/fit.js";
import {
  bad,
  bySign,
  dim,
  good,
  heading,
  type Line,
  plain,
  type Span,
  spaces,
  type Tone,
  warn,
} from "../layout/line.js";
import { paragraph } from "../layout/paragraph.js";
import { type Curve, drawInterval, drawPlot } from "../layout/plot.js";
import { type Column, tableLines } from "../layout/table.js";
import { type Context, type Page, toneOf, whenLoaded } from "./page.js";

const twoColumnsFrom = 140;
const gutter = 4;

export function standingsPage(context: Context): Page {
  return whenLoaded(context.queries.read("standings"), (standings) => {
    const wide = context.width >= twoColumnsFrom;
    const half = { ...context, width: wide ? Math.floor((context.width - gutter) / 2) : context.width };
    const pair = (left: Line[], right: Line[]): Line[] =>
      wide ? beside(left, right, half.width) : [...left, [], ...right];
    const [forecasts, betting, usage] = [
      forecastTable(standings, context),
      bettingTable(standings, half),
      usageTable(standings, half),
    ];
    const tables = [...forecasts, [], ...pair(betting, usage), []];
    const plotHeight = clamp(context.height - tables.length - 2, 12, 24);
    const lines = [
      ...tables,
      ...pair(differencePlot(standings, half, plotHeight), profitPlot(standings, half, plotHeight)),
      ...modelTable(standings, context),
      ...duelTable(standings, context),
    ];
    return { kind: "document", intro: [], paragraphs: lines.map((line) => paragraph(line)) };
  });
}

function forecastTable(standings: Standings, { status, width }: Context): Line[] {
  const { forecasts, crowdForecast } = standings;
  const extent = Math.max(
    1e-9,
    ...forecasts.flatMap(({ vsCrowd }) => (vsCrowd ? [...vsCrowd.ci, vsCrowd.meanDiff] : [])).map(Math.abs),
  );
  const side = clamp(Math.floor((width - 100) / 3), 7, 20);
  const crowd: ForecastStanding = {
    ...crowdForecast,
    agent: "",
    name: "The Crowd",
    rank: null,
    offered: crowdForecast.n,
    coverage: null,
    lostToInfrastructure: 0,
    vsCrowd: null,
    diffSeries: [],
  };
  const columns: Column<ForecastStanding>[] = [
    ...rankAndName(status),
    { title: "Brier", align: "right", cell: ({ brier }) => formatBrier(brier) },
    { title: "n", align: "right", cell: ({ n }) => String(n) },
    { title: "Cover", align: "right", cell: ({ agent, coverage }) => (agent ? formatPercent(coverage) : "") },
    {
      title: "Infra",
      align: "right",
      cell: ({ agent, lostToInfrastructure }) => dim(agent ? String(lostToInfrastructure) : ""),
    },
    {
      title: `${"better".padEnd(side)}0${"worse".padStart(side)}`,
      cell: ({ vsCrowd }) =>
        vsCrowd
          ? drawInterval(vsCrowd.meanDiff, vsCrowd.ci, extent, side * 2 + 1, verdictTone(vsCrowd))
          : [spaces(side), dim("│")],
    },
    { title: "Verdict", cell: ({ vsCrowd }) => (vsCrowd ? verdict(vsCrowd) : "") },
    {
      title: "vs crowd",
      align: "right",
      optional: true,
      cell: ({ vsCrowd }) => (vsCrowd ? formatSigned(vsCrowd.meanDiff, 4) : ""),
    },
    {
      title: "95% of difference",
      optional: true,
      cell: ({ vsCrowd }) => range(vsCrowd?.ci, (end) => formatSigned(end, 4)),
    },
    { title: "95% of Brier", optional: true, cell: ({ ci }) => range(ci, formatBrier) },
    {
      title: "Sign p",
      align: "right",
      optional: true,
      cell: ({ vsCrowd }) => dim(vsCrowd ? significance(vsCrowd.signTestP) : ""),
    },
  ];
  const scope = `${formatCount(standings.sweeps, "sweep")} · ${formatCount(standings.marketsResolved, "market")} resolved, ${standings.marketsOpen} open`;
  return [title("Forecasts", `${scope} · lower is better`), ...tableLines([...forecasts, crowd], columns, width)];
}

function bettingTable({ betting, crowdBetting, roundsCounted }: Standings, { status, width }: Context): Line[] {
  type Row = BettingRecord & Partial<BettingStanding>;
  const columns: Column<Row>[] = [
    ...rankAndName(status),
    { title: "Profit", align: "right", cell: ({ profit }) => bySign(profit)(formatSigned(profit)) },
    { title: "Played", align: "right", cell: ({ played }) => String(played) },
    { title: "Won", align: "right", cell: ({ wins }) => String(wins) },
    { title: "Lost", align: "right", cell: ({ losses }) => String(losses) },
    { title: "Push", align: "right", cell: ({ pushes }) => String(pushes) },
    { title: "No bet", align: "right", optional: true, cell: ({ noBets }) => String(noBets ?? "") },
    {
      title: "ROI",
      align: "right",
      optional: true,
      cell: ({ roi }) => (roi === undefined ? "" : `${formatSigned(roi * 100, 1)}%`),
    },
  ];
  return [
    title("Betting", `${formatCount(roundsCounted, "round")} counted`),
    ...tableLines<Row>([...betting, crowdBetting], columns, width),
  ];
}

function usageTable({ spending }: Standings, { status, width }: Context): Line[] {
  const columns: Column<Spending>[] = [
    agentColumn(status),
    { title: "Runs", align: "right", cell: ({ runs }) => String(runs) },
    { title: "Tokens in", align: "right", cell: ({ inputTokens }) => formatTokens(inputTokens) },
    { title: "Tokens out", align: "right", cell: ({ outputTokens }) => formatTokens(outputTokens) },
    { title: "Cost", align: "right", cell: formatTotalCost },
    {
      title: "Model switches",
      align: "right",
      cell: ({ modelSwitches }) => (modelSwitches > 0 ? warn : dim)(String(modelSwitches)),
    },
  ];
  return [title("Usage", "self-checks and void rounds included"), ...tableLines(spending, columns, width)];
}

/** Only once some contestant has played with more than one model. */
function modelTable({ forecastsByModel }: Standings, { status, width }: Context): Line[] {
  if (new Set(forecastsByModel.map(({ agent }) => agent)).size === forecastsByModel.length) return [];
  const columns: Column<ModelStanding>[] = [
    agentColumn(status),
    { title: "Model", shrinksTo: 24, cell: ({ model }) => model },
    { title: "Brier", align: "right", cell: ({ brier }) => formatBrier(brier) },
    { title: "n", align: "right", cell: ({ n }) => String(n) },
    { title: "Cover", align: "right", cell: ({ coverage }) => formatPercent(coverage) },
    { title: "Verdict", cell: ({ vsCrowd }) => (vsCrowd ? verdict(vsCrowd) : "") },
  ];
  return [[], title("By model", "against the crowd"), ...tableLines(forecastsByModel, columns, width)];
}

function duelTable({ duels }: Standings, { status, width }: Context): Line[] {
  if (duels.length === 0) return [];
  const columns: Column<DuelStanding>[] = [
    agentColumn(status),
    { title: "New model", shrinksTo: 20, cell: ({ newModel }) => newModel },
    { title: "Brier", align: "right", cell: ({ result }) => formatBrier(result?.newBrier ?? null) },
    { title: "Old model", shrinksTo: 20, cell: ({ oldModel }) => oldModel },
    { title: "Brier", align: "right", cell: ({ result }) => formatBrier(result?.oldBrier ?? null) },
    { title: "n", align: "right", cell: ({ result }) => String(result?.n ?? noFigure) },
    {
      title: "The new one is",
      cell: ({ result }) =>
        result?.newVsOld ? verdict(result.newVsOld) : dim(result ? "nothing to score" : "not yet scored"),
    },
    { title: "Sweep", optional: true, cell: ({ date }) => dim(date ?? "the next") },
  ];
  return [[], title("Duels", "not counted"), ...tableLines(duels, columns, width)];
}

function differencePlot({ forecasts }: Standings, { status, width }: Context, height: number): Line[] {
  const curves = forecasts.map(
    ({ agent, name, diffSeries }): Curve => ({ name, tone: toneOf(status, agent), series: diffSeries }),
  );
  const plot = drawPlot(curves, { width, height }, (value) => formatSigned(value, 3));
  return [title("Difference from the crowd", "running mean · below zero is better"), ...plot];
}

function profitPlot({ betting, crowdBetting }: Standings, { status, width }: Context, height: number): Line[] {
  const curves: Curve[] = [
    { name: crowdBetting.name, tone: dim, series: crowdBetting.profitSeries },
    ...betting.map(({ agent, name, profitSeries }) => ({ name, tone: toneOf(status, agent), series: profitSeries })),
  ];
  return [title("Profit", "in tokens"), ...drawPlot(curves, { width, height }, (value) => formatSigned(value, 0))];
}

/** A row with no agent is the Crowd's. */
function agentColumn(status: Status): Column<{ name: string; agent?: string }> {
  return { title: "Agent", shrinksTo: 9, cell: ({ agent, name }) => (agent ? toneOf(status, agent) : dim)(name) };
}

function rankAndName(status: Status): Column<{ name: string; agent?: string; rank?: number | null }>[] {
  return [
    { title: "#", align: "right", cell: ({ rank, agent }) => dim(agent ? String(rank ?? noFigure) : "") },
    agentColumn(status),
  ];
}

function verdict(comparison: CrowdComparison): Span {
  if (comparison.verdict === "inconclusive") return dim(comparison.verdict);
  return verdictTone(comparison)(`${comparison.verdict} (${comparison.confirmed ? "confirmed" : "unconfirmed"})`);
}

function verdictTone({ verdict }: CrowdComparison): Tone {
  return { better: good, worse: bad, inconclusive: plain }[verdict];
}

function range(interval: Interval | null | undefined, format: (end: number) => string): Span {
  return dim(interval?.map((end) => format(end)).join(" to ") ?? "");
}

function significance(p: number): string {
  return p < 0.001 ? "<0.001" : p.toFixed(3);
}

function title(name: string, remark: string): Line {
  return [heading(name), dim(`  ${remark}`)];
}

function beside(left: Line[], right: Line[], width: number): Line[] {
  return Array.from({ length: Math.max(left.length, right.length) }, (_, row) => [
    ...fit(left[row] ?? [], width),
    spaces(gutter),
    ...(right[row] ?? []),
  ]);
}
