import { scoringOf } from "../../contract/counting.js";
import type { CalibrationBin } from "../../contract/profile.js";
import type { Rules } from "../../contract/rules.js";
import type {
  CloseComparison,
  ForecastStanding,
  Interval,
  ModelStanding,
  Pair,
  RankRange,
} from "../../contract/standings.js";
import { allOf, groupBy, mean } from "./aggregate.js";
import type { Method } from "./arithmetic.js";
import { bootstrapInterval, bootstrapIntervals } from "./bootstrap.js";
import { calibrationOf } from "./calibration.js";
import { compare, type Difference } from "./comparison.js";
import { contestantsWith } from "./contestants.js";
import { distanceFromCrowdOf, gapsToCloseOf } from "./early-signs.js";
import { marketGroupsOf } from "./event-summary.js";
import { matchupsOf, runningGapOf } from "./matchups.js";
import { pairsOf, rankRangeOf, type ScoreSheet } from "./pairs.js";
import {
  type AgentDay,
  daysOf,
  type ForecastRecord,
  participationOf,
  type RankedForecaster,
  type Ranking,
  rankingOf,
} from "./ranking.js";
import { strictRankingOf, type VoidsEffect, voidsEffectOf } from "./strict-reading.js";
import { countedSweeps, inSeasonSweeps } from "./what-counts.js";

export interface MeanBrier {
  n: number;
  brier: number | null;
  ci: Interval | null;
}

const noScore: MeanBrier = { n: 0, brier: null, ci: null };

export type Accuracy = Omit<ModelStanding, "agent" | "name" | "model">;

export interface ForecastRow extends ForecastStanding {
  /** The same statistics for each model that the contestant has been configured with, in order of first use. */
  byModel: (Accuracy & { model: string })[];
  calibration: CalibrationBin[];
}

export interface ForecastTable extends VoidsEffect {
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
  const strict = strictRankingOf(record, ranking);
  const pairs = headToHead(record, ranking, strict);
  const [ranked, strictlyRanked] = [rankedIn(ranking), rankedIn(strict)];
  const fullRange: RankRange = [1, new Set([...ranked, ...strictlyRanked]).size];
  const rangeOf = (agent: string): RankRange =>
    record.arithmetic.rankRange(
      rankRangeOf(agent, ranked, pairs),
      strictlyRanked.includes(agent) ? rankRangeOf(agent, strictlyRanked, pairs) : fullRange,
    );
  const rows = ranking.forecasters.map((forecaster) => {
    const rankRange = forecaster.rank === null ? null : rangeOf(forecaster.agent);
    return rowOf(forecaster, daysOf(strict, forecaster.agent), rankRange, record);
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
    ...voidsEffectOf(record, ranking, strict),
  };
}

function rankedIn({ forecasters }: Ranking): string[] {
  return forecasters.flatMap(({ agent, rank }) => (rank === null ? [] : agent));
}

/** Void sweeps count towards the number of pairs, so that no void can narrow an interval by removing a contestant. */
export function headToHead(record: ForecastRecord, ranking: Ranking, strict: Ranking): Pair[] {
  const runs = inSeasonSweeps(record.sweeps).flatMap((sweep) => sweep.runs);
  const runsByAgent = groupBy(runs, (run) => run.agent);
  const keys = contestantsWith(record, runsByAgent).flatMap(({ key }) => (runsByAgent.has(key) ? key : []));
  const sheet = scoreSheetOf(ranking, keys);
  const strictSheet = strict === ranking ? sheet : scoreSheetOf(strict, keys);
  return pairsOf(sheet, strictSheet, record.ruleBook.rules, record.arithmetic);
}

function scoreSheetOf(ranking: Ranking, keys: string[]): ScoreSheet {
  const { markets } = ranking;
  const columns = keys.map((key) => {
    const briers = new Float64Array(markets.length).fill(Number.NaN);
    for (const { firstMarket, scored, forecasts } of daysOf(ranking, key)) {
      for (const { position, brier } of forecasts) {
        briers[firstMarket + scored.findIndex((market) => market.position === position)] = brier;
      }
    }
    return { agent: key, briers };
  });
  return { columns, groups: marketGroupsOf(markets.map(({ market, date }) => ({ event: market.event, date }))) };
}

function rowOf(
  { agent, name, rank, rankScore, days }: RankedForecaster,
  strictDays: AgentDay[],
  rankRange: RankRange | null,
  method: Method,
): ForecastRow {
  const forecasts = allOf(days, (day) => day.forecasts);
  const { accuracy, vsClose } = accuracyOf(days, strictDays, gapsToCloseOf(forecasts), method);
  const byModel = [...groupBy(days, (day) => day.run.requestedModel)].map(([model, itsDays]) => {
    const itsStrictDays = strictDays.filter(({ run }) => run.requestedModel === model);
    const isOnlyModel = itsStrictDays.length === strictDays.length;
    return { model, ...(isOnlyModel ? accuracy : accuracyOf(itsDays, itsStrictDays, [], method).accuracy) };
  });
  const models = byModel
    .filter(({ model }) => days.some(({ run }) => run.requestedModel === model && run.status !== "infra"))
    .map(({ model, n }) => ({ model, n }));
  const calibration = calibrationOf(forecasts);
  const signs = { distanceFromCrowd: distanceFromCrowdOf(forecasts), vsClose };
  const diffSeries = runningGapOf(matchupsOf(days, null));
  return { agent, name, rank, rankScore, rankRange, ...accuracy, ...signs, diffSeries, models, byModel, calibration };
}

/** The gaps to the close come along because their bootstrap costs little beside the others. */
function accuracyOf(
  days: AgentDay[],
  strictDays: AgentDay[],
  gaps: number[],
  method: Method,
): { accuracy: Accuracy; vsClose: CloseComparison | null } {
  const scores = allOf(days, ({ forecasts }) => forecasts.map((forecast) => forecast.brier));
  const { offered, coverage, answered, lostToInfrastructure } = participationOf(days);
  const shares = { offered, coverage, answered, lostToInfrastructure };
  if (scores.length === 0) return { accuracy: { ...noScore, ...shares, vsCrowd: null }, vsClose: null };
  const rows = differencesOf(days, "crowdBrier");
  const differences = rows.map(({ difference }) => difference);
  const [ci, differenceCi, gapCi] = bootstrapIntervals(scores, differences, gaps, method.ruleBook.rules);
  const vsCrowd = compare(rows, differencesOf(strictDays, "crowdBrierAtEnd"), differenceCi, method);
  return {
    accuracy: { n: scores.length, brier: mean(scores), ci, ...shares, vsCrowd },
    vsClose: gapCi && { n: gaps.length, meanDiff: mean(gaps), ci: gapCi },
  };
}

function differencesOf(days: AgentDay[], crowd: "crowdBrier" | "crowdBrierAtEnd"): Difference[] {
  return allOf(days, ({ sweep: { date }, forecasts }) =>
    forecasts.map((forecast) => ({ event: forecast.market.event, date, difference: forecast.brier - forecast[crowd] })),
  );
}

function meanBrierOf(scores: number[], rules: Rules): MeanBrier {
  if (scores.length === 0) return noScore;
  return { n: scores.length, brier: mean(scores), ci: bootstrapInterval(scores, rules) };
}
