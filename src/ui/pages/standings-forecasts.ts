import type { ForecastStanding, Standings } from "../../contract/standings.js";
import { crowdName } from "../../contract/standings.js";
import { formatBrier, formatPercent } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import {
  forecastsCaption,
  formatDifference,
  formatInterval,
  formatPValue,
  formatRank,
  formatRankRange,
  lostForecastsWords,
  rankScoreCell,
} from "../../text/standings.js";
import { clamp, wrap } from "../layout/fit.js";
import { dim, joined, spaces } from "../layout/line.js";
import type { Column } from "../layout/table.js";
import { axisTitle, crowdInterval, verdict } from "./crowd-comparison.js";
import type { Context, Section } from "./page.js";
import { agentColumn, agentsSection, brierColumn, countColumn } from "./standings-columns.js";

export function forecastTable(standings: Standings, { status, width }: Context): Section {
  const { forecasts, crowdForecast, retired } = standings;
  const side = clamp(Math.floor((width - 100) / 3), 7, 20);
  const interval = crowdInterval(forecasts, side);
  const difference = ({ vsCrowd }: ForecastStanding): number | undefined => vsCrowd?.meanDiff;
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
    {
      title: heads.rank,
      align: "right",
      cell: ({ rank, agent }) => dim(agent ? formatRank(rank) : ""),
      value: ({ rank }) => rank,
    },
    agentColumn(status, standings),
    {
      title: heads.rankRange,
      cell: ({ rankRange }) => formatRankRange(rankRange),
      value: ({ rankRange }) => rankRange && rankRange[0] + rankRange[1],
    },
    brierColumn(({ brier }) => brier),
    {
      title: heads.coverage,
      align: "right",
      cell: ({ agent, coverage }) => (agent ? formatPercent(coverage) : ""),
      value: ({ coverage }) => coverage,
    },
    {
      title: axisTitle(side),
      name: heads.difference,
      value: difference,
      cell: ({ vsCrowd }) => (vsCrowd ? interval(vsCrowd) : [spaces(side), dim("│")]),
    },
    { title: heads.verdict, cell: ({ vsCrowd }) => (vsCrowd ? verdict(vsCrowd) : "") },
    { ...countColumn(heads.scored, ({ n }) => n), optional: true },
    {
      title: heads.rankScore,
      align: "right",
      optional: true,
      cell: (row) => (row.agent ? rankScoreCell(row) : ""),
      value: ({ n, rankScore }) => (n === 0 ? null : rankScore),
    },
    {
      title: heads.difference,
      align: "right",
      optional: true,
      cell: ({ vsCrowd }) => (vsCrowd ? formatDifference(vsCrowd.meanDiff) : ""),
      value: difference,
    },
    {
      title: heads.differenceInterval,
      optional: true,
      cell: ({ vsCrowd }) => dim(formatInterval(vsCrowd?.ci, formatDifference)),
      value: ({ vsCrowd }) => vsCrowd?.ci[0],
    },
    {
      title: heads.brierInterval,
      optional: true,
      cell: ({ ci }) => dim(formatInterval(ci, formatBrier)),
      value: ({ ci }) => ci?.[0],
    },
    {
      title: heads.signTest,
      align: "right",
      optional: true,
      cell: ({ vsCrowd }) => dim(vsCrowd ? formatPValue(vsCrowd.signTestP) : ""),
      value: ({ vsCrowd }) => vsCrowd?.signTestP,
    },
  ];
  const losses = forecasts
    .filter(({ lostToInfrastructure }) => lostToInfrastructure > 0)
    .map(({ name, lostToInfrastructure }) => dim(`${name}: ${lostForecastsWords(lostToInfrastructure)}`));
  // A narrow window cuts the mark off a name.
  const retirees = forecasts
    .filter(({ agent }) => retired.includes(agent))
    .map(({ name }) => dim(`${name} is retired`));
  const notes = joined([...retirees, ...losses]);
  return {
    ...agentsSection(forecastsCaption(standings), [...forecasts, crowd], columns, width),
    notes: notes.length > 0 ? wrap(notes, width) : [],
  };
}
