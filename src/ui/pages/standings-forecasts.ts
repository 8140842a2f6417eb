import type { Standings } from "../../contract/standings.js";
import { crowdName } from "../../contract/standings.js";
import type { ForecastLine } from "../../record/figures/forecasts.js";
import {
  earlySignColumns,
  forecastColumn,
  hasOwnRankScore,
  shownForecastColumns,
  vsCrowdColumn,
} from "../../record/figures/forecasts.js";
import { earlySignLimit, earlySignsCaption, isCopy } from "../../text/early-signs.js";
import { renamedWords } from "../../text/former-names.js";
import { mixedModelsSentence } from "../../text/models.js";
import { operatorVoidsWords } from "../../text/operator-voids.js";
import { forecastsCaption, lostForecastsWords } from "../../text/standings.js";
import { clamp, wrap } from "../layout/fit.js";
import { dim, joined, plain, spaces, warn } from "../layout/line.js";
import type { Column } from "../layout/table.js";
import { axisTitle, crowdInterval } from "./crowd-comparison.js";
import type { Context, Section } from "./page.js";
import { agentColumn, agentsSection, figureColumn, verdictColumn, wideColumn } from "./standings-columns.js";

export function forecastTable(standings: Standings, { status, width }: Context): Section {
  const { forecasts, crowdForecast, retired } = standings;
  const side = clamp(Math.floor((width - 100) / 3), 7, 20);
  const interval = crowdInterval(forecasts, side);
  const columns: Column<ForecastLine>[] = [
    figureColumn(forecastColumn.rank, () => dim),
    agentColumn(status, standings),
    ...shownForecastColumns.console.map((figure) => figureColumn(figure)),
    {
      title: axisTitle(side),
      name: vsCrowdColumn.meanDiff.head,
      value: vsCrowdColumn.meanDiff.sortBy,
      cell: ({ vsCrowd }) => (vsCrowd ? interval(vsCrowd) : [spaces(side), dim("│")]),
    },
    verdictColumn,
    ...shownForecastColumns.wideConsole
      .filter((figure) => figure !== forecastColumn.rankScore || forecasts.some(hasOwnRankScore))
      .map(wideColumn),
  ];
  const losses = forecasts
    .filter(({ lostToInfrastructure }) => lostToInfrastructure > 0)
    .map((row) => dim(`${row.name}: ${lostForecastsWords(row)}`));
  // A narrow window cuts the mark off a name.
  const retirees = forecasts
    .filter(({ agent }) => retired.includes(agent))
    .map(({ name }) => dim(`${name} is retired`));
  const notes = joined([...retirees, ...losses]);
  const voids = operatorVoidsWords(standings);
  const sentences = [mixedModelsSentence(forecasts), renamedWords(standings)];
  const rows = [...forecasts, { name: crowdName, ...crowdForecast }];
  return {
    ...agentsSection<ForecastLine>(forecastsCaption(standings), rows, columns, width),
    notes: [
      ...(voids ? wrap([warn(voids)], width) : []),
      ...(notes.length > 0 ? wrap(notes, width) : []),
      ...sentences.flatMap((sentence) => (sentence ? wrap([dim(sentence)], width) : [])),
    ],
  };
}

export function earlySignsTable(standings: Standings, { status, width }: Context): Section {
  const rows = standings.forecasts.filter(({ n }) => n > 0);
  const columns = earlySignColumns(standings).map((figure) =>
    figureColumn(figure, (row) => (figure === forecastColumn.distanceFromCrowd && isCopy(row) ? warn : plain)),
  );
  return {
    ...agentsSection(earlySignsCaption, rows, [agentColumn(status, standings), ...columns], width),
    notes: wrap([dim(earlySignLimit)], width),
  };
}
