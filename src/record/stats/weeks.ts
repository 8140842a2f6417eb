import { roundTo } from "../../contract/units.js";
import type { PublicSweep } from "../facts/sweep.js";
import { groupBy, mean, meanOrNull } from "./aggregate.js";
import { contestantsWith } from "./contestants.js";
import { contrarianCallsOf } from "./contrarian.js";
import { isoWeekOf } from "./iso-week.js";
import type { ForecastRecord } from "./ranking.js";
import { daysOf, rankingOf } from "./ranking.js";
import { countedSweeps } from "./what-counts.js";

/** What the sweeps of one week gave. */
export interface ForecastWeek {
  markets: number;
  /** Those with a score, best first. */
  agents: { agent: string; name: string; n: number; brier: number }[];
  crowdBrier: number | null;
  contrarian: { total: number; right: number } | null;
}

export const weekWithoutSweeps: ForecastWeek = { markets: 0, agents: [], crowdBrier: null, contrarian: null };

/** By ISO week. A forecast belongs to the week of its sweep. */
export function forecastWeeksOf(record: ForecastRecord): Map<string, ForecastWeek> {
  const weeks = groupBy(countedSweeps(record.sweeps), (sweep) => isoWeekOf(Date.parse(sweep.date)));
  return new Map([...weeks].map(([week, sweeps]) => [week, forecastWeekOf(record, sweeps)]));
}

function forecastWeekOf(
  { roster, everyContestant, ruleBook, arithmetic }: ForecastRecord,
  sweeps: PublicSweep[],
): ForecastWeek {
  const ranking = rankingOf({ roster, everyContestant, ruleBook, arithmetic, sweeps });
  const agents = contestantsWith({ roster, everyContestant }, new Set(ranking.forecasters.map(({ agent }) => agent)))
    .flatMap(({ key, name }) => {
      const briers = daysOf(ranking, key).flatMap(({ forecasts }) => forecasts.map(({ brier }) => brier));
      return briers.length > 0 ? { agent: key, name, n: briers.length, brier: roundTo(mean(briers), 4) } : [];
    })
    .sort((left, right) => left.brier - right.brier);
  const calls = sweeps.flatMap(contrarianCallsOf).filter((call) => call.right !== null);
  return {
    markets: ranking.markets.length,
    agents,
    crowdBrier: meanOrNull(ranking.markets.map(({ crowdBrier }) => crowdBrier)),
    contrarian: calls.length === 0 ? null : { total: calls.length, right: calls.filter((call) => call.right).length },
  };
}
