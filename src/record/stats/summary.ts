// The tables behind metrics.json, leaderboard.json and reports.json, each worked out once.

import type { Seal } from "../../contract/records.js";
import type { DuelStanding } from "../../contract/standings.js";
import type { PublicRound } from "../facts/round.js";
import type { PublicSweep } from "../facts/sweep.js";
import type { FromSweeps, PublicRecord } from "../public-record.js";
import type { BettingTable } from "./betting-table.js";
import { bettingTableOf } from "./betting-table.js";
import type { ContrarianCall } from "./contrarian.js";
import { contrarianCallsOf } from "./contrarian.js";
import { duelStandingsOf } from "./duels.js";
import type { ForecastTable } from "./forecast-table.js";
import { forecastTableOf } from "./forecast-table.js";
import type { ForecastWeek } from "./weeks.js";
import { forecastWeeksOf } from "./weeks.js";
import { countedRounds, countedSweeps } from "./what-counts.js";

/** How many sweeps metrics.json and leaderboard.json list. */
export const recentSweeps = 60;
const mostContrarianCalls = 200;

/** All that the summaries need of the sweeps. */
export interface SweepSummary {
  forecasts: ForecastTable;
  duels: DuelStanding[];
  recent: PublicSweep[];
  contrarian: ContrarianCall[];
  weeks: Map<string, ForecastWeek>;
}

export interface Summary extends SweepSummary {
  record: PublicRecord;
  seals: Seal[];
  countedRounds: PublicRound[];
  betting: BettingTable;
}

export function summaryOf(record: PublicRecord, fromSweeps: FromSweeps): Summary {
  const rounds = countedRounds(record.rounds);
  const ofSweeps = fromSweeps("summary", () => sweepSummaryOf(record));
  const seals = fromSweeps("seals", () => record.sweeps.map(({ seal }) => seal));
  return { ...ofSweeps, record, seals, countedRounds: rounds, betting: bettingTableOf(record, record.rounds) };
}

function sweepSummaryOf(record: PublicRecord): SweepSummary {
  const { sweeps } = record;
  const contrarian: ContrarianCall[] = [];
  for (const sweep of countedSweeps(sweeps).reverse()) {
    if (contrarian.push(...contrarianCallsOf(sweep)) >= mostContrarianCalls) break;
  }
  return {
    forecasts: forecastTableOf(record),
    duels: duelStandingsOf(record),
    recent: sweeps.slice(-recentSweeps),
    contrarian: contrarian.slice(0, mostContrarianCalls),
    weeks: forecastWeeksOf(record),
  };
}
