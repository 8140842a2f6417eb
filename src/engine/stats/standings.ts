import type { Round } from "../../contract/records.js";
import type { BettingStanding, Series, StandingChange, Standings } from "../../contract/standings.js";
import { type BettingRow, bettingTableOf } from "./betting-table.js";
import type { Rosters } from "./contestants.js";
import { duelStandingsOf } from "./duels.js";
import { forecastTableOf } from "./forecast-table.js";
import type { Snapshot } from "./snapshot.js";
import { spendingOf } from "./spending.js";
import { countedRounds } from "./what-counts.js";

const mostPlottedPoints = 120;

export function standingsOf(snapshot: Snapshot): Standings {
  const forecasts = forecastTableOf(snapshot);
  const rounds = countedRounds(snapshot.rounds);
  const betting = bettingTableOf(snapshot, rounds);
  return {
    rehearsal: snapshot.rehearsal,
    forecasts: forecasts.rows.map(({ models, calibration, ...row }) => ({
      ...row,
      diffSeries: thinned(row.diffSeries),
    })),
    forecastsByModel: forecasts.rows.flatMap(({ agent, name, models }) =>
      models.map((each) => ({ agent, name, ...each })),
    ),
    crowdForecast: forecasts.crowd,
    marketsResolved: forecasts.crowd.n,
    marketsOpen: forecasts.marketsOpen,
    sweeps: forecasts.sweeps,
    duels: duelStandingsOf(snapshot),
    betting: betting.rows.map(bettingStandingOf),
    crowdBetting: { ...betting.crowd, profitSeries: thinned(betting.crowd.profitSeries) },
    roundsCounted: rounds.length,
    spending: spendingOf(snapshot),
  };
}

/** In the order of the table as it stands. Empty if the round is not in it. */
export function voidEffect(record: Rosters & { rounds: Round[] }, roundId: number): StandingChange[] {
  const rounds = countedRounds(record.rounds);
  const others = rounds.filter((round) => round.id !== roundId);
  if (others.length === rounds.length) return [];
  const after = bettingTableOf(record, others).rows;
  return bettingTableOf(record, rounds).rows.map(({ agent, name, profit, rank }) => {
    // A former contestant leaves the table with its only round.
    const row = after.find((each) => each.agent === agent) ?? { profit: 0, rank: after.length + 1 };
    return { agent, name, profitBefore: profit, profitAfter: row.profit, rankBefore: rank, rankAfter: row.rank };
  });
}

function bettingStandingOf(row: BettingRow): BettingStanding {
  const { color, averageEntry, confidenceBrier, beatCrowd, signTestP, scoredEntries, ...standing } = row;
  return { ...standing, profitSeries: thinned(standing.profitSeries) };
}

/** Evenly spaced points that end on the latest. */
function thinned(series: Series): Series {
  const step = Math.ceil(series.length / mostPlottedPoints);
  return series.filter((_, index) => (series.length - 1 - index) % step === 0);
}
