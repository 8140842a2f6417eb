import type {
  BettingRecord,
  BettingStanding,
  ForecastStanding,
  Spending,
  Standings,
} from "../../contract/standings.js";
import { crowdName } from "../../contract/standings.js";
import { cleanLine } from "../../text/clean.js";
import { formatBrier, formatPercent, formatSigned, formatTokens, formatTotalCost } from "../../text/format.js";
import { heads } from "../../text/heads.js";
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
  preSeasonWords,
  rankScoreCell,
  rehearsalWarning,
  sliceWords,
  standingName,
  unrankedBettorsWords,
  usageCaption,
  verdictWords,
} from "../../text/standings.js";
import { captioned, paragraphs } from "./layout.js";
import { describePairs } from "./pairs.js";
import { table } from "./table.js";

type ForecastRow = Pick<ForecastStanding, "name" | "n" | "brier" | "ci"> & Partial<ForecastStanding>;
type BettingRow = BettingRecord & Partial<BettingStanding>;

export function describeStandings(standings: Standings): string {
  return paragraphs(
    standings.rehearsal && rehearsalWarning,
    cleanLine(sliceWords(standings)),
    preSeasonWords(standings),
    describeForecasts(standings),
    describePairs(standings),
    describeBetting(standings),
    cleanLine(unrankedBettorsWords(standings)),
    standings.spending.length > 0 && describeSpending(standings),
  );
}

function describeForecasts(standings: Standings): string {
  const { forecasts, crowdForecast } = standings;
  const rows = table<ForecastRow>(
    [...forecasts, { name: crowdName, ...crowdForecast }],
    [
      { head: heads.rank, cell: ({ rank }) => formatRank(rank), right: true },
      { head: heads.agent, cell: (row) => standingName(row, standings) },
      { head: heads.rankRange, cell: ({ rankRange }) => formatRankRange(rankRange) },
      {
        head: heads.rankScore,
        cell: rankScoreCell,
        right: true,
      },
      { head: heads.brier, cell: ({ brier }) => formatBrier(brier), right: true },
      { head: heads.coverage, cell: describeCoverage, right: true },
      { head: heads.scored, cell: ({ n }) => n, right: true },
      { head: heads.brierInterval, cell: ({ ci }) => formatInterval(ci, formatBrier) },
      {
        head: heads.difference,
        cell: ({ vsCrowd }) => (vsCrowd ? formatDifference(vsCrowd.meanDiff) : ""),
        right: true,
      },
      { head: heads.differenceInterval, cell: ({ vsCrowd }) => formatInterval(vsCrowd?.ci, formatDifference) },
      { head: heads.signTest, cell: ({ vsCrowd }) => (vsCrowd ? formatPValue(vsCrowd.signTestP) : "") },
      { head: heads.verdict, cell: ({ vsCrowd }) => (vsCrowd ? verdictWords(vsCrowd) : "") },
    ],
  );
  return captioned(forecastsCaption(standings), rows);
}

function describeBetting(standings: Standings): string {
  const rows = table<BettingRow>(
    [...standings.betting, standings.crowdBetting],
    [
      { head: heads.rank, cell: formatBettingRank, right: true },
      { head: heads.agent, cell: (row) => standingName(row, standings) },
      { head: heads.profit, cell: ({ profit }) => formatSigned(profit), right: true },
      { head: heads.roi, cell: ({ roi }) => (roi === undefined ? "" : formatRoi(roi)), right: true },
      { head: heads.played, cell: ({ played }) => played, right: true },
      { head: heads.wins, cell: ({ wins }) => wins, right: true },
      { head: heads.losses, cell: ({ losses }) => losses, right: true },
      { head: heads.pushes, cell: ({ pushes }) => pushes, right: true },
      { head: heads.forfeits, cell: ({ noBets }) => noBets ?? "", right: true },
    ],
  );
  return captioned(bettingCaption(standings), rows);
}

function describeSpending(standings: Standings): string {
  const rows = table<Spending>(standings.spending, [
    { head: heads.agent, cell: (row) => standingName(row, standings) },
    { head: heads.runs, cell: ({ runs }) => runs, right: true },
    { head: heads.inputTokens, cell: ({ inputTokens }) => formatTokens(inputTokens), right: true },
    { head: heads.outputTokens, cell: ({ outputTokens }) => formatTokens(outputTokens), right: true },
    { head: heads.cost, cell: formatTotalCost, right: true },
    { head: heads.modelSwitches, cell: ({ modelSwitches }) => modelSwitches, right: true },
  ]);
  return captioned(usageCaption, rows);
}

function describeCoverage({ coverage, lostToInfrastructure }: ForecastRow): string {
  if (coverage === undefined) return "";
  return formatPercent(coverage) + (lostToInfrastructure ? ` (${lostForecastsWords(lostToInfrastructure)})` : "");
}
