import { crowdName, type Spending, type Standings } from "../../contract/standings.js";
import { type BettingLine, bettingColumn, shownBettingColumns } from "../../record/figures/betting.js";
import type { TableColumn } from "../../record/figures/figure.js";
import {
  type ForecastLine,
  forecastColumn,
  hasOwnRankScore,
  shownForecastColumns,
  vsCrowdColumn,
} from "../../record/figures/forecasts.js";
import { shownUsageColumns } from "../../record/figures/usage.js";
import { cleanLine } from "../../text/clean.js";
import { rowVerdictWords } from "../../text/early-signs.js";
import { renamedWords } from "../../text/former-names.js";
import { heads } from "../../text/heads.js";
import { modelsSentence } from "../../text/models.js";
import { operatorVoidsWords, voidedRoundsWords } from "../../text/operator-voids.js";
import { phrases } from "../../text/phrases.js";
import {
  bettingCaption,
  forecastsCaption,
  lostForecastsWords,
  preSeasonWords,
  rehearsalWarning,
  sliceWords,
  standingName,
  unrankedBettorsWords,
  usageCaption,
} from "../../text/standings.js";
import { describeEarlySigns } from "./early-signs.js";
import { captioned, paragraphs } from "./layout.js";
import { describePairs } from "./pairs.js";
import { figureColumn, table } from "./table.js";

export function describeStandings(standings: Standings): string {
  return paragraphs(
    standings.rehearsal && rehearsalWarning,
    cleanLine(sliceWords(standings)),
    preSeasonWords(standings),
    cleanLine(operatorVoidsWords(standings)),
    describeForecasts(standings),
    cleanLine(modelsSentence(standings.forecasts)),
    cleanLine(renamedWords(standings)),
    describeEarlySigns(standings),
    describePairs(standings),
    describeBetting(standings),
    cleanLine(modelsSentence(standings.betting)),
    voidedRoundsWords(standings.roundsVoidedByOperator),
    cleanLine(unrankedBettorsWords(standings)),
    standings.spending.length > 0 && describeSpending(standings),
  );
}

function describeForecasts(standings: Standings): string {
  const columns = [...shownForecastColumns.command, { ...vsCrowdColumn.verdict, text: rowVerdictWords }];
  const notes = standings.forecasts.flatMap((row) => {
    const note = phrases(
      row.lostToInfrastructure > 0 && lostForecastsWords(row),
      hasOwnRankScore(row) && `rank score ${forecastColumn.rankScore.text(row)}, with its skips`,
    );
    return note ? cleanLine(`${row.name}: ${note}`) : [];
  });
  const rows = [...standings.forecasts, { name: crowdName, rank: null, ...standings.crowdForecast }];
  const lines = [agentsTable<ForecastLine>(standings, rows, [forecastColumn.rank], columns), ...notes];
  return captioned(forecastsCaption(standings), lines.join("\n"));
}

function describeBetting(standings: Standings): string {
  const rows = [...standings.betting, { ...standings.crowdBetting, rank: 0, ranked: false }];
  return captioned(
    bettingCaption(standings),
    agentsTable<BettingLine>(standings, rows, [bettingColumn.rank], shownBettingColumns.command),
  );
}

function describeSpending(standings: Standings): string {
  return captioned(usageCaption, agentsTable<Spending>(standings, standings.spending, [], shownUsageColumns));
}

function agentsTable<Row extends { agent?: string; name: string }>(
  standings: Standings,
  rows: NoInfer<Row>[],
  beforeName: TableColumn<Row>[],
  afterName: TableColumn<Row>[],
): string {
  const name = { head: heads.agent, cell: (row: Row) => standingName(row, standings) };
  return table(rows, [...beforeName.map(figureColumn), name, ...afterName.map(figureColumn)]);
}
