import type { BettingStanding, Slice, Standings } from "../../contract/standings.js";
import type { PublicRecord } from "../public-record.js";
import { thinned } from "./aggregate.js";
import type { Arithmetic } from "./arithmetic.js";
import { currentArithmetic } from "./arithmetic.js";
import type { Tally } from "./betting-table.js";
import { type BettingRow, bettingTableOf } from "./betting-table.js";
import { formerContestants } from "./contestants.js";
import { duelStandingsOf } from "./duels.js";
import { forecastTableOf } from "./forecast-table.js";
import { renamedIn } from "./former-names.js";
import { sliced } from "./slice.js";
import { countedRounds, countOperatorVoids } from "./what-counts.js";

const mostPlottedPoints = 120;

/** Among many slices some would pass by chance, so none confirms anything. */
const exploratoryArithmetic: Arithmetic = { ...currentArithmetic, confirmingInterval: () => null };

export function standingsOf(record: PublicRecord, slice: Slice = {}): Standings {
  const isSlice = Object.values(slice).some((value) => value !== undefined && value !== false);
  const counted = isSlice ? { ...sliced(record, slice), arithmetic: exploratoryArithmetic } : record;
  const forecasts = forecastTableOf(counted);
  const betting = bettingTableOf(counted, counted.rounds);
  return {
    rehearsal: record.rehearsal,
    slice: isSlice ? { ...slice, exploratory: true } : null,
    forecasts: forecasts.rows.map(({ byModel, calibration, ...row }) => ({
      ...row,
      rankRange: isSlice ? null : row.rankRange,
      diffSeries: thinned(row.diffSeries, mostPlottedPoints),
    })),
    pairs: forecasts.pairs,
    forecastsByModel: forecasts.rows.flatMap(({ agent, name, byModel }) =>
      byModel.map((row) => ({ agent, name, ...row })),
    ),
    crowdForecast: forecasts.crowd,
    marketsResolved: forecasts.crowd.n,
    marketsOpen: forecasts.marketsOpen,
    sweeps: forecasts.sweeps,
    operatorVoids: forecasts.operatorVoids,
    orderWithoutVoids: forecasts.orderWithoutVoids,
    duels: duelStandingsOf(counted),
    betting: betting.rows.map(bettingStandingOf),
    crowdBetting: plotted(betting.crowd),
    roundsCounted: countedRounds(counted.rounds).length,
    roundsVoidedByOperator: countOperatorVoids(counted.rounds),
    spending: isSlice ? [] : record.spending,
    retired: formerContestants(record).map(({ key }) => key),
    renamed: renamedIn(record),
    preSeason: { sweeps: countPreSeason(record.sweeps), rounds: countPreSeason(record.rounds) },
  };
}

/** The row without what only the export has, since `--json` prints it and a field that is printed once must stay. */
function bettingStandingOf(row: BettingRow): BettingStanding {
  const { color, averageEntry, confidenceBrier, beatCrowd, signTestP, scoredEntries, ...standing } = row;
  return plotted(standing);
}

function plotted<Row extends Tally>({ winRate, ...row }: Row): Omit<Row, "winRate"> {
  return { ...row, profitSeries: thinned(row.profitSeries, mostPlottedPoints) };
}

function countPreSeason(plays: { season: string | null }[]): number {
  return plays.filter(({ season }) => season === null).length;
}
