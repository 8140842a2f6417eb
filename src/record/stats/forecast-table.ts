import { scoringOf } from "../../contract/counting.js";
import type { CalibrationBin } from "../../contract/profile.js";
import type { Rules } from "../../contract/rules.js";
import type { CrowdComparison, ForecastStanding, Interval, Pair, RankRange, Series } from "../../contract/standings.js";
import { groupBy, mean, sumOf } from "./aggregate.js";
import type { Arithmetic } from "./arithmetic.js";
import { bootstrapInterval } from "./bootstrap.js";
import { calibrationOf } from "./calibration.js";
import { compare } from "./comparison.js";
import { contestantsWith } from "./contestants.js";
import { marketGroupsOf } from "./event-summary.js";
import { pairsOf, rankRangeOf } from "./pairs.js";
import {
  type AgentDay,
  type ForecastRecord,
  participationOf,
  type RankedForecaster,
  type Ranking,
  rankingOf,
} from "./ranking.js";
import { countedSweeps, inSeasonSweeps } from "./what-counts.js";

export interface MeanBrier {
  n: number;
  brier: number | null;
  ci: Interval | null;
}

export interface Accuracy extends MeanBrier {
  offered: number;
  coverage: number | null;
  lostToInfrastructure: number;
  vsCrowd: CrowdComparison | null;
}

export interface ForecastRow extends Omit<ForecastStanding, keyof Accuracy>, Accuracy {
  /** The same statistics for each model that the contestant has been configured with, in order of first use. */
  models: (Accuracy & { model: string })[];
  calibration: CalibrationBin[];
}

export interface ForecastTable {
  /** In the order of the ranking. */
  rows: ForecastRow[];
  pairs: Pair[];
  crowd: MeanBrier;
  marketsOpen: number;
  marketsUnscored: number;
  sweeps: number;
}

export function forecastTableOf(record: ForecastRecord, arithmetic: Arithmetic): ForecastTable {
  const { rules } = record.ruleBook;
  const ranking = rankingOf(record, arithmetic);
  const pairs = headToHead(record, ranking, arithmetic);
  const ranked = ranking.forecasters.filter(({ rank }) => rank !== null).map(({ agent }) => agent);
  const rows = ranking.forecasters.map((forecaster) => {
    const rankRange = forecaster.rank === null ? null : rankRangeOf(forecaster.agent, ranked, pairs);
    return rowOf(forecaster, rankRange, rules, arithmetic);
  });

  const sweeps = countedSweeps(record.sweeps);
  const scorings = sweeps.flatMap((sweep) => sweep.markets.map((market) => scoringOf(market, sweep)));
  const crowdScores = ranking.markets.map((market) => market.crowdBrier);
  return {
    rows,
    pairs,
    crowd: meanBrierOf(crowdScores, rules),
    marketsOpen: scorings.filter((scoring) => scoring === "open").length,
    marketsUnscored: scorings.filter((scoring) => scoring === "unscored").length,
    sweeps: sweeps.length,
  };
}

/** Void sweeps count towards the number of pairs, so that no void can narrow an interval by removing a contestant. */
export function headToHead(record: ForecastRecord, { forecasters, markets }: Ranking, arithmetic: Arithmetic): Pair[] {
  const runs = inSeasonSweeps(record.sweeps).flatMap((sweep) => sweep.runs);
  const runsByAgent = groupBy(runs, (run) => run.agent);
  const contestants = contestantsWith(record, runsByAgent).filter(({ key }) => runsByAgent.has(key));
  const columns = contestants.map(({ key }) => {
    const briers = new Float64Array(markets.length).fill(Number.NaN);
    for (const { firstMarket, scored, forecasts } of forecasters.find(({ agent }) => agent === key)?.days ?? []) {
      for (const { position, brier } of forecasts) {
        briers[firstMarket + scored.findIndex((market) => market.position === position)] = brier;
      }
    }
    return { agent: key, briers };
  });
  const groups = marketGroupsOf(markets.map(({ market, date }) => ({ event: market.event, date })));
  return pairsOf(columns, groups, record.ruleBook.rules, arithmetic);
}

function rowOf(
  { agent, name, rank, rankScore, days }: RankedForecaster,
  rankRange: RankRange | null,
  rules: Rules,
  arithmetic: Arithmetic,
): ForecastRow {
  const accuracy = accuracyOf(days, rules, arithmetic);
  const models = [...groupBy(days, (day) => day.run.requestedModel)].map(([model, itsDays]) => ({
    model,
    ...(itsDays.length === days.length ? accuracy : accuracyOf(itsDays, rules, arithmetic)),
  }));
  const calibration = calibrationOf(days.flatMap((day) => day.forecasts));
  const diffSeries = runningDifference(days);
  return { agent, name, rank, rankScore, rankRange, ...accuracy, diffSeries, models, calibration };
}

function accuracyOf(days: AgentDay[], rules: Rules, arithmetic: Arithmetic): Accuracy {
  const scores = days.flatMap(({ forecasts }) => forecasts.map((forecast) => forecast.brier));
  const differences = days.flatMap(({ sweep: { date }, forecasts }) =>
    forecasts.map(({ market, brier, crowdBrier }) => ({ event: market.event, date, difference: brier - crowdBrier })),
  );
  const { offered, coverage, lostToInfrastructure } = participationOf(days);
  const vsCrowd = compare(differences, rules, arithmetic);
  return { ...meanBrierOf(scores, rules), offered, coverage, lostToInfrastructure, vsCrowd };
}

function meanBrierOf(scores: number[], rules: Rules): MeanBrier {
  if (scores.length === 0) return { n: 0, brier: null, ci: null };
  return { n: scores.length, brier: mean(scores), ci: bootstrapInterval(scores, rules) };
}

/** The running mean difference from the crowd, with one point for each sweep that has a score. */
function runningDifference(days: AgentDay[]): Series {
  let total = 0;
  let count = 0;
  return days
    .filter((day) => day.forecasts.length > 0)
    .map(({ sweep, forecasts }) => {
      total += sumOf(forecasts, (forecast) => forecast.brier - forecast.crowdBrier);
      count += forecasts.length;
      return [sweep.startedAtMs, total / count];
    });
}
