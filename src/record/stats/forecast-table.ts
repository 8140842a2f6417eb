import { scoringOf } from "../../contract/counting.js";
import type { CalibrationBin } from "../../contract/profile.js";
import type { Rules } from "../../contract/rules.js";
import type { ForecastStanding, Interval, ModelStanding, Pair, RankRange } from "../../contract/standings.js";
import { groupBy, mean } from "./aggregate.js";
import type { Method } from "./arithmetic.js";
import { bootstrapInterval } from "./bootstrap.js";
import { calibrationOf } from "./calibration.js";
import { compare } from "./comparison.js";
import { contestantsWith } from "./contestants.js";
import { marketGroupsOf } from "./event-summary.js";
import { matchupsOf, runningGapOf } from "./matchups.js";
import { pairsOf, rankRangeOf } from "./pairs.js";
import {
  type AgentDay,
  daysOf,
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

export type Accuracy = Omit<ModelStanding, "agent" | "name" | "model">;

export interface ForecastRow extends ForecastStanding {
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

export function forecastTableOf(record: ForecastRecord): ForecastTable {
  const { rules } = record.ruleBook;
  const ranking = rankingOf(record);
  const pairs = headToHead(record, ranking);
  const ranked = ranking.forecasters.filter(({ rank }) => rank !== null).map(({ agent }) => agent);
  const rows = ranking.forecasters.map((forecaster) => {
    const rankRange = forecaster.rank === null ? null : rankRangeOf(forecaster.agent, ranked, pairs);
    return rowOf(forecaster, rankRange, record);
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
export function headToHead(record: ForecastRecord, ranking: Ranking): Pair[] {
  const { markets } = ranking;
  const runs = inSeasonSweeps(record.sweeps).flatMap((sweep) => sweep.runs);
  const runsByAgent = groupBy(runs, (run) => run.agent);
  const contestants = contestantsWith(record, runsByAgent).filter(({ key }) => runsByAgent.has(key));
  const columns = contestants.map(({ key }) => {
    const briers = new Float64Array(markets.length).fill(Number.NaN);
    for (const { firstMarket, scored, forecasts } of daysOf(ranking, key)) {
      for (const { position, brier } of forecasts) {
        briers[firstMarket + scored.findIndex((market) => market.position === position)] = brier;
      }
    }
    return { agent: key, briers };
  });
  const groups = marketGroupsOf(markets.map(({ market, date }) => ({ event: market.event, date })));
  return pairsOf(columns, groups, record.ruleBook.rules, record.arithmetic);
}

function rowOf(
  { agent, name, rank, rankScore, days }: RankedForecaster,
  rankRange: RankRange | null,
  method: Method,
): ForecastRow {
  const accuracy = accuracyOf(days, method);
  const models = [...groupBy(days, (day) => day.run.requestedModel)].map(([model, itsDays]) => ({
    model,
    ...(itsDays.length === days.length ? accuracy : accuracyOf(itsDays, method)),
  }));
  const calibration = calibrationOf(days.flatMap((day) => day.forecasts));
  const diffSeries = runningGapOf(matchupsOf(days, null));
  return { agent, name, rank, rankScore, rankRange, ...accuracy, diffSeries, models, calibration };
}

function accuracyOf(days: AgentDay[], method: Method): Accuracy {
  const scores = days.flatMap(({ forecasts }) => forecasts.map((forecast) => forecast.brier));
  const differences = days.flatMap(({ sweep: { date }, forecasts }) =>
    forecasts.map(({ market, brier, crowdBrier }) => ({ event: market.event, date, difference: brier - crowdBrier })),
  );
  const { offered, coverage, lostToInfrastructure } = participationOf(days);
  const vsCrowd = compare(differences, method);
  return { ...meanBrierOf(scores, method.ruleBook.rules), offered, coverage, lostToInfrastructure, vsCrowd };
}

function meanBrierOf(scores: number[], rules: Rules): MeanBrier {
  if (scores.length === 0) return { n: 0, brier: null, ci: null };
  return { n: scores.length, brier: mean(scores), ci: bootstrapInterval(scores, rules) };
}
