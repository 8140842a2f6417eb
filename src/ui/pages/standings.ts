import type {
  BettingRecord,
  BettingStanding,
  CrowdComparison,
  DuelStanding,
  ForecastStanding,
  ModelStanding,
  Pair,
  Spending,
  Standings,
} from "../../contract/standings.js";
import { crowdName } from "../../contract/standings.js";
import type { Status } from "../../contract/status.js";
import {
  formatBrier,
  formatPercent,
  formatSigned,
  formatTokens,
  formatTotalCost,
  noFigure,
} from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { pairNames, pairsCaption, pairsInTableOrder, pairVerdictWords } from "../../text/pairs.js";
import type { Caption } from "../../text/standings.js";
import {
  bettingCaption,
  forecastsCaption,
  formatBettingRank,
  formatDifference,
  formatInterval,
  formatPValue,
  formatRank,
  formatRankRange,
  formatRoi,
  lostForecastsWords,
  rankScoreCell,
  unrankedBettorsWords,
  usageCaption,
  verdictWords,
} from "../../text/standings.js";
import { duelSweepWords } from "../../text/sweeps.js";
import { clamp, fit, wrap } from "../layout/fit.js";
import {
  bad,
  bySign,
  dim,
  good,
  heading,
  joined,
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
    const sideBySide = (left: Line[], right: Line[]): Line[] =>
      wide ? beside(left, right, half.width) : [...left, [], ...right];
    const [forecasts, betting, usage] = [
      forecastTable(standings, context),
      bettingTable(standings, half),
      usageTable(standings, half),
    ];
    const tables = [...forecasts, [], ...pairTable(standings, context), ...sideBySide(betting, usage), []];
    const plotHeight = clamp(context.height - tables.length - 2, 12, 24);
    const lines = [
      ...tables,
      ...sideBySide(differencePlot(standings, half, plotHeight), profitPlot(standings, half, plotHeight)),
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
    name: crowdName,
    rank: null,
    rankScore: null,
    rankRange: null,
    offered: crowdForecast.n,
    coverage: null,
    lostToInfrastructure: 0,
    vsCrowd: null,
    diffSeries: [],
  };
  const columns: Column<ForecastStanding>[] = [
    { title: heads.rank, align: "right", cell: ({ rank, agent }) => dim(agent ? formatRank(rank) : "") },
    agentColumn(status),
    { title: heads.rankRange, cell: ({ rankRange }) => formatRankRange(rankRange) },
    { title: heads.brier, align: "right", cell: ({ brier }) => formatBrier(brier) },
    { title: heads.coverage, align: "right", cell: ({ agent, coverage }) => (agent ? formatPercent(coverage) : "") },
    {
      title: `${"better".padEnd(side)}0${"worse".padStart(side)}`,
      cell: ({ vsCrowd }) =>
        vsCrowd
          ? drawInterval(vsCrowd.meanDiff, vsCrowd.ci, extent, side * 2 + 1, verdictTone(vsCrowd))
          : [spaces(side), dim("│")],
    },
    { title: heads.verdict, cell: ({ vsCrowd }) => (vsCrowd ? verdict(vsCrowd) : "") },
    { title: heads.scored, align: "right", optional: true, cell: ({ n }) => String(n) },
    {
      title: heads.rankScore,
      align: "right",
      optional: true,
      cell: (row) => (row.agent ? rankScoreCell(row) : ""),
    },
    {
      title: heads.difference,
      align: "right",
      optional: true,
      cell: ({ vsCrowd }) => (vsCrowd ? formatDifference(vsCrowd.meanDiff) : ""),
    },
    {
      title: heads.differenceInterval,
      optional: true,
      cell: ({ vsCrowd }) => dim(formatInterval(vsCrowd?.ci, formatDifference)),
    },
    { title: heads.brierInterval, optional: true, cell: ({ ci }) => dim(formatInterval(ci, formatBrier)) },
    {
      title: heads.signTest,
      align: "right",
      optional: true,
      cell: ({ vsCrowd }) => dim(vsCrowd ? formatPValue(vsCrowd.signTestP) : ""),
    },
  ];
  const losses = forecasts
    .filter(({ lostToInfrastructure }) => lostToInfrastructure > 0)
    .map(({ name, lostToInfrastructure }) => dim(`${name}: ${lostForecastsWords(lostToInfrastructure)}`));
  return [
    title(forecastsCaption(standings)),
    ...tableLines([...forecasts, crowd], columns, width),
    ...(losses.length > 0 ? wrap(joined(losses), width) : []),
  ];
}

function pairTable(standings: Standings, { status, width }: Context): Line[] {
  const pairs = pairsInTableOrder(standings);
  if (pairs.length === 0) return [];
  const columns: Column<Pair>[] = [
    {
      title: heads.pair,
      shrinksTo: 18,
      cell: (pair) => {
        const [a, b] = pairNames(pair, standings);
        return [toneOf(status, pair.a)(a), dim(" vs "), toneOf(status, pair.b)(b)];
      },
    },
    { title: heads.pairDifference, align: "right", cell: ({ meanDiff }) => formatDifference(meanDiff) },
    {
      title: heads.verdict,
      cell: (pair) => (pair.winner ? plain : dim)(pairVerdictWords(pair, standings)),
    },
    {
      title: heads.pairInterval,
      optional: true,
      cell: ({ interval }) => dim(formatInterval(interval, formatDifference)),
    },
  ];
  return [title(pairsCaption), ...tableLines(pairs, columns, width), []];
}

function bettingTable(standings: Standings, { status, width }: Context): Line[] {
  type Row = BettingRecord & Partial<BettingStanding>;
  const columns: Column<Row>[] = [
    { title: heads.rank, align: "right", cell: (row) => dim(row.agent ? formatBettingRank(row) : "") },
    agentColumn(status),
    { title: heads.profit, align: "right", cell: ({ profit }) => bySign(profit)(formatSigned(profit)) },
    { title: heads.played, align: "right", cell: ({ played }) => String(played) },
    { title: heads.wins, align: "right", cell: ({ wins }) => String(wins) },
    { title: heads.losses, align: "right", cell: ({ losses }) => String(losses) },
    { title: heads.pushes, align: "right", cell: ({ pushes }) => String(pushes) },
    { title: heads.forfeits, align: "right", optional: true, cell: ({ noBets }) => String(noBets ?? "") },
    {
      title: heads.roi,
      align: "right",
      optional: true,
      cell: ({ roi }) => (roi === undefined ? "" : formatRoi(roi)),
    },
  ];
  const unranked = unrankedBettorsWords(standings);
  return [
    title(bettingCaption(standings)),
    ...tableLines<Row>([...standings.betting, standings.crowdBetting], columns, width),
    ...(unranked ? wrap([dim(unranked)], width) : []),
  ];
}

function usageTable({ spending }: Standings, { status, width }: Context): Line[] {
  const columns: Column<Spending>[] = [
    agentColumn(status),
    { title: heads.runs, align: "right", cell: ({ runs }) => String(runs) },
    { title: heads.inputTokens, align: "right", cell: ({ inputTokens }) => formatTokens(inputTokens) },
    { title: heads.outputTokens, align: "right", cell: ({ outputTokens }) => formatTokens(outputTokens) },
    { title: heads.cost, align: "right", cell: formatTotalCost },
    {
      title: heads.modelSwitches,
      align: "right",
      cell: ({ modelSwitches }) => (modelSwitches > 0 ? warn : dim)(String(modelSwitches)),
    },
  ];
  return [title(usageCaption), ...tableLines(spending, columns, width)];
}

/** Results by model, shown only once some contestant has played with more than one. */
function modelTable({ forecastsByModel }: Standings, { status, width }: Context): Line[] {
  if (new Set(forecastsByModel.map(({ agent }) => agent)).size === forecastsByModel.length) return [];
  const columns: Column<ModelStanding>[] = [
    agentColumn(status),
    { title: "Model", shrinksTo: 24, cell: ({ model }) => model },
    { title: heads.brier, align: "right", cell: ({ brier }) => formatBrier(brier) },
    { title: heads.scored, align: "right", cell: ({ n }) => String(n) },
    { title: heads.coverage, align: "right", cell: ({ coverage }) => formatPercent(coverage) },
    { title: heads.verdict, cell: ({ vsCrowd }) => (vsCrowd ? verdict(vsCrowd) : "") },
  ];
  return [[], title({ name: "By model", scope: "against the crowd" }), ...tableLines(forecastsByModel, columns, width)];
}

function duelTable({ duels }: Standings, { status, width }: Context): Line[] {
  if (duels.length === 0) return [];
  const columns: Column<DuelStanding>[] = [
    agentColumn(status),
    { title: heads.newModel, shrinksTo: 20, cell: ({ newModel }) => newModel },
    { title: heads.brier, align: "right", cell: ({ result }) => formatBrier(result?.newBrier ?? null) },
    { title: heads.oldModel, shrinksTo: 20, cell: ({ oldModel }) => oldModel },
    { title: heads.brier, align: "right", cell: ({ result }) => formatBrier(result?.oldBrier ?? null) },
    { title: heads.scored, align: "right", cell: ({ result }) => String(result?.n ?? noFigure) },
    {
      title: "The new one is",
      cell: ({ result }) =>
        result?.newVsOld ? verdict(result.newVsOld) : dim(result ? "nothing to score" : "not yet scored"),
    },
    { title: heads.sweep, optional: true, cell: (duel) => dim(duelSweepWords(duel)) },
  ];
  return [[], title({ name: "Duels", scope: "not counted" }), ...tableLines(duels, columns, width)];
}

function differencePlot({ forecasts }: Standings, { status, width }: Context, height: number): Line[] {
  const curves = forecasts.map(
    ({ agent, name, diffSeries }): Curve => ({ name, tone: toneOf(status, agent), series: diffSeries }),
  );
  const plot = drawPlot(curves, { width, height }, formatDifference);
  return [title({ name: "Difference from the crowd", scope: "running mean · below zero is better" }), ...plot];
}

function profitPlot({ betting, crowdBetting }: Standings, { status, width }: Context, height: number): Line[] {
  const curves: Curve[] = [
    { name: crowdBetting.name, tone: dim, series: crowdBetting.profitSeries },
    ...betting.map(({ agent, name, profitSeries }) => ({ name, tone: toneOf(status, agent), series: profitSeries })),
  ];
  return [
    title({ name: "Profit", scope: "in tokens" }),
    ...drawPlot(curves, { width, height }, (value) => formatSigned(value, 0)),
  ];
}

/** A row with no agent is the Crowd's. */
function agentColumn(status: Status): Column<{ name: string; agent?: string }> {
  return { title: heads.agent, shrinksTo: 9, cell: ({ agent, name }) => (agent ? toneOf(status, agent) : dim)(name) };
}

function verdict(comparison: CrowdComparison): Span {
  return (comparison.verdict === "inconclusive" ? dim : verdictTone(comparison))(verdictWords(comparison));
}

function verdictTone({ verdict }: CrowdComparison): Tone {
  return { better: good, worse: bad, inconclusive: plain }[verdict];
}

function title({ name, scope }: Caption): Line {
  return [heading(name), dim(`  ${scope}`)];
}

function beside(left: Line[], right: Line[], width: number): Line[] {
  return Array.from({ length: Math.max(left.length, right.length) }, (_, row) => [
    ...fit(left[row] ?? [], width),
    spaces(gutter),
    ...(right[row] ?? []),
  ]);
}
