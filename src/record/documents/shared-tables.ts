import type { Round } from "../../contract/records.js";
import type { PublicRecord } from "../public-record.js";
import type { SealJson } from "../schemas/sealed.js";
import type { DuelJson, ForecastBlockJson, SignificanceJson } from "../schemas/tables.js";
import { arithmeticByFormat } from "../stats/arithmetic-by-format.js";
import { type BettingTable, bettingTableOf } from "../stats/betting-table.js";
import { duelStandingsOf } from "../stats/duels.js";
import type { ForecastTable } from "../stats/forecast-table.js";
import { countedRounds } from "../stats/what-counts.js";
import { sealListJson } from "./sweeps.js";
import { duelJson, forecastBlockJson, significanceJson } from "./tables.js";

/** How many sweeps metrics.json and leaderboard.json list. */
export const recentSweeps = 60;

/** The tables that metrics.json and leaderboard.json share, computed once. */
export interface SharedTables {
  /** The `YYYY-MM` in which the current season began. */
  season: string | null;
  countedRounds: Round[];
  betting: BettingTable;
  forecast: ForecastBlockJson;
  significance: SignificanceJson;
  duels: DuelJson[];
  recentSeals: SealJson[];
}

export function sharedTablesOf(record: PublicRecord, forecasts: ForecastTable): SharedTables {
  const arithmetic = arithmeticByFormat[record.format];
  const rounds = countedRounds(record.rounds);
  const betting = bettingTableOf(record, rounds, arithmetic);
  return {
    season: record.season?.slice(0, "YYYY-MM".length) ?? null,
    countedRounds: rounds,
    betting,
    forecast: forecastBlockJson(forecasts, arithmetic.metricDescription),
    significance: significanceJson(forecasts, betting, rounds.length),
    duels: duelStandingsOf(record, arithmetic).map(duelJson),
    recentSeals: sealListJson(record.sweeps.slice(-recentSweeps)),
  };
}
