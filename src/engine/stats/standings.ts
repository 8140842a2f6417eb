import type { Round } from "../../contract/records.js";
import type {
  BettingRecord,
  BettingStanding,
  ForecastStanding,
  ModelStanding,
  Series,
  StandingChange,
  Standings,
} from "../../contract/standings.js";
import { currentArithmetic } from "./arithmetic-by-format.js";
import { type BettingRow, bettingTableOf } from "./betting-table.js";
import type { Rosters } from "./contestants.js";
import { duelStandingsOf } from "./duels.js";
import { type Accuracy, type ForecastRow, forecastTableOf } from "./forecast-table.js";
import type { Snapshot } from "./snapshot.js";
import { spendingOf } from "./spending.js";
import { countedRounds } from "./what-counts.js";

const mostPlottedPoints = 120;

/** Rows name each field, because `--json` prints them and a field that is printed once must stay. */
export function standingsOf(snapshot: Snapshot): Standings {
  const forecasts = forecastTableOf(snapshot, currentArithmetic);
  const rounds = countedRounds(snapshot.rounds);
  const betting = bettingTableOf(snapshot, rounds, currentArithmetic);
  return {
    rehearsal: snapshot.rehearsal,
    forecasts: forecasts.rows.map(forecastStandingOf),
    forecastsByModel: forecasts.rows.flatMap(({ agent, name, models }) =>
      models.map((each) => ({ agent, name, model: each.model, ...accuracyFieldsOf(each) })),
    ),
    crowdForecast: { n: forecasts.crowd.n, brier: forecasts.crowd.brier, ci: forecasts.crowd.ci },
    marketsResolved: forecasts.crowd.n,
    marketsOpen: forecasts.marketsOpen,
    sweeps: forecasts.sweeps,
    duels: duelStandingsOf(snapshot, currentArithmetic),
    betting: betting.rows.map(bettingStandingOf),
    crowdBetting: bettingFieldsOf(betting.crowd),
    roundsCounted: rounds.length,
    spending: spendingOf(snapshot),
  };
}

/** How voiding a round would change each row of the betting table, in its order. Empty if the round does not count. */
export function voidEffect(record: Rosters & { rounds: Round[] }, roundId: number): StandingChange[] {
  const rounds = countedRounds(record.rounds);
  const others = rounds.filter((round) => round.id !== roundId);
  if (others.length === rounds.length) return [];
  const after = bettingTableOf(record, others, currentArithmetic).rows;
  return bettingTableOf(record, rounds, currentArithmetic).rows.map(({ agent, name, profit, rank }) => {
    // A former contestant leaves the table with its only round.
    const row = after.find((each) => each.agent === agent) ?? { profit: 0, rank: after.length + 1 };
    return { agent, name, profitBefore: profit, profitAfter: row.profit, rankBefore: rank, rankAfter: row.rank };
  });
}

function forecastStandingOf(row: ForecastRow): ForecastStanding {
  const { agent, name, rank } = row;
  return { agent, name, rank, ...accuracyFieldsOf(row), diffSeries: thinned(row.diffSeries) };
}

function accuracyFieldsOf(accuracy: Accuracy): Omit<ModelStanding, "agent" | "name" | "model"> {
  const { n, brier, ci, offered, coverage, lostToInfrastructure, vsCrowd } = accuracy;
  return { n, brier, ci, offered, coverage, lostToInfrastructure, vsCrowd };
}

function bettingStandingOf(row: BettingRow): BettingStanding {
  const { agent, noBets, staked, roi, streak, rank } = row;
  return { agent, ...bettingFieldsOf(row), noBets, staked, roi, streak, rank };
}

function bettingFieldsOf({ name, played, wins, losses, pushes, profit, profitSeries }: BettingRecord): BettingRecord {
  return { name, played, wins, losses, pushes, profit, profitSeries: thinned(profitSeries) };
}

/** Evenly spaced points that end on the latest. */
function thinned(series: Series): Series {
  const step = Math.ceil(series.length / mostPlottedPoints);
  return series.filter((_, index) => (series.length - 1 - index) % step === 0);
}
