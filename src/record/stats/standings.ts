import type {
  BettingRecord,
  BettingStanding,
  ForecastStanding,
  ModelStanding,
  Slice,
  Standings,
} from "../../contract/standings.js";
import type { Snapshot } from "../../engine/publish/snapshot.js";
import { spendingOf } from "../../engine/publish/usage-totals.js";
import { thinned } from "./aggregate.js";
import type { Arithmetic } from "./arithmetic.js";
import { currentArithmetic } from "./arithmetic-by-format.js";
import { type BettingRow, bettingTableOf } from "./betting-table.js";
import { formerContestants } from "./contestants.js";
import { duelStandingsOf } from "./duels.js";
import { type Accuracy, type ForecastRow, forecastTableOf } from "./forecast-table.js";
import { sliced } from "./slice.js";
import { countedRounds } from "./what-counts.js";

const mostPlottedPoints = 120;

/** Among many slices some would pass by chance, so none confirms anything. */
const exploratoryArithmetic: Arithmetic = { ...currentArithmetic, confirmingInterval: () => null };

export function standingsOf(snapshot: Snapshot, slice: Slice = {}): Standings {
  const isSlice = Object.values(slice).some((value) => value !== undefined && value !== false);
  const inPreSeason = (plays: { season: string | null }[]): number =>
    plays.filter(({ season }) => season === null).length;
  const home = {
    retired: formerContestants(snapshot).map(({ key }) => key),
    preSeason: { sweeps: inPreSeason(snapshot.sweeps), rounds: inPreSeason(snapshot.rounds) },
  };
  if (!isSlice)
    return { ...tablesOf(snapshot, currentArithmetic), slice: null, spending: spendingOf(snapshot), ...home };
  const tables = tablesOf(sliced(snapshot, slice), exploratoryArithmetic);
  const forecasts = tables.forecasts.map((row) => ({ ...row, rankRange: null }));
  return { ...tables, forecasts, slice: { ...slice, exploratory: true }, spending: [], ...home };
}

/** Rows name each field, because `--json` prints them and a field that is printed once must stay. */
function tablesOf(
  snapshot: Snapshot,
  arithmetic: Arithmetic,
): Omit<Standings, "slice" | "spending" | "retired" | "preSeason"> {
  const forecasts = forecastTableOf(snapshot, arithmetic);
  const rounds = countedRounds(snapshot.rounds);
  const betting = bettingTableOf(snapshot, rounds, arithmetic);
  return {
    rehearsal: snapshot.rehearsal,
    forecasts: forecasts.rows.map(forecastStandingOf),
    pairs: forecasts.pairs,
    forecastsByModel: forecasts.rows.flatMap(({ agent, name, models }) =>
      models.map((each) => ({ agent, name, model: each.model, ...accuracyFieldsOf(each) })),
    ),
    crowdForecast: { n: forecasts.crowd.n, brier: forecasts.crowd.brier, ci: forecasts.crowd.ci },
    marketsResolved: forecasts.crowd.n,
    marketsOpen: forecasts.marketsOpen,
    sweeps: forecasts.sweeps,
    duels: duelStandingsOf(snapshot, arithmetic),
    betting: betting.rows.map(bettingStandingOf),
    crowdBetting: bettingFieldsOf(betting.crowd),
    roundsCounted: rounds.length,
  };
}

function forecastStandingOf(row: ForecastRow): ForecastStanding {
  const { agent, name, rank, rankScore, rankRange } = row;
  return {
    agent,
    name,
    rank,
    rankScore,
    rankRange,
    ...accuracyFieldsOf(row),
    diffSeries: thinned(row.diffSeries, mostPlottedPoints),
  };
}

function accuracyFieldsOf(accuracy: Accuracy): Omit<ModelStanding, "agent" | "name" | "model"> {
  const { n, brier, ci, offered, coverage, lostToInfrastructure, vsCrowd } = accuracy;
  return { n, brier, ci, offered, coverage, lostToInfrastructure, vsCrowd };
}

function bettingStandingOf(row: BettingRow): BettingStanding {
  const { agent, noBets, staked, roi, streak, rank, ranked } = row;
  return { agent, ...bettingFieldsOf(row), noBets, staked, roi, streak, rank, ranked };
}

function bettingFieldsOf({ name, played, wins, losses, pushes, profit, profitSeries }: BettingRecord): BettingRecord {
  return { name, played, wins, losses, pushes, profit, profitSeries: thinned(profitSeries, mostPlottedPoints) };
}
