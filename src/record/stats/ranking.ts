// Who was offered what, and the order that follows.

import type { ForecastStanding } from "../../contract/standings.js";
import type { PublicSweepRun } from "../facts/run.js";
import type { PublicSweep } from "../facts/sweep.js";
import type { PublicRecord } from "../public-record.js";
import { allOf, groupBy, sumOf } from "./aggregate.js";
import type { Method, RankInputs } from "./arithmetic.js";
import { contestantsWith, type Rosters } from "./contestants.js";
import {
  forecastOf,
  type ScoredForecast,
  type ScoredMarket,
  scoredForecastsOf,
  scoredMarketsOf,
} from "./scored-markets.js";
import { countedSweeps } from "./what-counts.js";

/** One agent's part in one sweep. */
export interface AgentDay {
  sweep: PublicSweep;
  run: PublicSweepRun;
  /** The place of the sweep's first scored market among those of all sweeps. */
  firstMarket: number;
  scored: ScoredMarket[];
  forecasts: ScoredForecast[];
}

export interface Participation extends RankInputs {
  offered: number;
  lostToInfrastructure: number;
}

export interface RankedForecaster extends Pick<ForecastStanding, "rank" | "rankScore"> {
  agent: string;
  name: string;
  days: AgentDay[];
}

export type ForecastRecord = Rosters & Method & Pick<PublicRecord, "sweeps">;

export interface Ranking {
  /** Ranked contestants first, then unranked ones that have a forecast, then the rest. */
  forecasters: RankedForecaster[];
  /** Every scored market of the counted sweeps, by date and then by id. */
  markets: (ScoredMarket & { date: string })[];
}

/** The scores of `known` are taken for each run that it has too. */
export function rankingOf(record: ForecastRecord, known?: Ranking): Ranking {
  const knownDays = known?.forecasters.flatMap(({ days }) => days) ?? [];
  const knownForecasts = new Map(knownDays.map(({ run, forecasts }) => [run, forecasts]));
  const markets: Ranking["markets"] = [];
  const days = countedSweeps(record.sweeps).flatMap((sweep) => {
    const scored = scoredMarketsOf(sweep);
    const firstMarket = markets.length;
    for (const market of scored) markets.push({ ...market, date: sweep.date });
    return sweep.runs.map((run) => {
      return { sweep, run, firstMarket, scored, forecasts: knownForecasts.get(run) ?? scoredForecastsOf(run, scored) };
    });
  });
  const daysByAgent = groupBy(days, (day) => day.run.agent);

  const rows = contestantsWith(record, daysByAgent).map(({ key, name }) => {
    const own = daysByAgent.get(key) ?? [];
    const participation = participationOf(own);
    const share = record.arithmetic.shareForRank(participation) ?? 0;
    const tier = participation.n === 0 ? 2 : Number(share < record.ruleBook.rules.min_coverage);
    return { agent: key, name, days: own, rankScore: record.arithmetic.rankScore(participation), tier };
  });
  const forecasters = rows
    .sort((left, right) => left.tier - right.tier || (left.rankScore ?? 0) - (right.rankScore ?? 0))
    .map(({ tier, ...row }, index) => ({ ...row, rank: tier === 0 ? index + 1 : null }));
  return { forecasters, markets };
}

export function daysOf({ forecasters }: Ranking, agent: string): AgentDay[] {
  return forecasters.find((each) => each.agent === agent)?.days ?? [];
}

export function participationOf(days: readonly AgentDay[]): Participation {
  const forecasts = allOf(days, (day) => day.forecasts);
  const offered = sumOf(days, offeredIn);
  const answerable = sumOf(days, ({ run, scored }) =>
    run.status === "infra" && !run.selfReported ? 0 : scored.length,
  );
  return {
    n: forecasts.length,
    offered,
    coverage: offered === 0 ? null : forecasts.length / offered,
    answered: answerable === 0 ? null : forecasts.length / answerable,
    lostToInfrastructure: sumOf(days, lostIn),
    totalDifference: sumOf(forecasts, ({ brier, crowdBrier }) => brier - crowdBrier),
    // Otherwise an agent could skip a whole day for free, by claiming an outage.
    accountableMarkets:
      offered + sumOf(days, ({ run, scored }) => (run.selfReported && !run.excused ? scored.length : 0)),
  };
}

function offeredIn({ run, scored, forecasts }: AgentDay): number {
  return areMissesLost(run) ? forecasts.length : scored.length;
}

/** Markets with no result yet are included. */
export function lostIn({ sweep, run }: AgentDay): number {
  if (!areMissesLost(run)) return 0;
  return sweep.markets.filter((swept, position) => !swept.void && forecastOf(run, position) === null).length;
}

export function areMissesLost({ status, excused }: PublicSweepRun): boolean {
  return status === "infra" || excused !== null;
}
