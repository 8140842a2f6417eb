import type { SweepRun } from "../../contract/records.js";
import type { Rules } from "../../contract/rules.js";
import type { CrowdComparison, ForecastStanding, Interval, Series } from "../../contract/standings.js";
import { groupBy, mean, sumOf } from "./aggregate.js";
import type { Arithmetic } from "./arithmetic.js";
import { bootstrapInterval } from "./bootstrap.js";
import { type CalibrationBin, calibrationOf } from "./calibration.js";
import { compare } from "./comparison.js";
import { contestantsWith, type ListedContestant, type Rosters } from "./contestants.js";
import { type ScoredForecast, scoredForecastsOf, scoredMarketsOf } from "./scored-markets.js";
import type { Snapshot } from "./snapshot.js";
import { countedSweeps, type SealedSweep, scoringOf } from "./what-counts.js";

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
  /** Ranked contestants first, then unranked ones that have a score, then the rest. */
  rows: ForecastRow[];
  crowd: MeanBrier;
  marketsOpen: number;
  marketsUnscored: number;
  sweeps: number;
}

/** One agent's part in one sweep. */
interface AgentDay {
  sweep: SealedSweep;
  run: SweepRun;
  scoredMarkets: number;
  forecasts: ScoredForecast[];
}

export function forecastTableOf(
  record: Rosters & Pick<Snapshot, "sweeps" | "ruleBook">,
  arithmetic: Arithmetic,
): ForecastTable {
  const { rules } = record.ruleBook;
  const sweeps = countedSweeps(record.sweeps).map((sweep) => ({ sweep, scored: scoredMarketsOf(sweep) }));
  const days = sweeps.flatMap(({ sweep, scored }) =>
    sweep.runs.map((run) => ({ sweep, run, scoredMarkets: scored.length, forecasts: scoredForecastsOf(run, scored) })),
  );
  const daysByAgent = groupBy(days, (day) => day.run.agent);
  const rows = contestantsWith(record, daysByAgent).map((each) =>
    rowOf(each, daysByAgent.get(each.key) ?? [], rules, arithmetic),
  );
  const crowdScores = sweeps.flatMap(({ scored }) => scored.map((market) => market.crowdBrier));
  const scorings = sweeps.flatMap(({ sweep }) => sweep.markets.map((market) => scoringOf(market, sweep.seal)));
  return {
    rows: ranked(rows, rules, arithmetic),
    crowd: meanBrierOf(crowdScores, rules),
    marketsOpen: scorings.filter((scoring) => scoring === "open").length,
    marketsUnscored: scorings.filter((scoring) => scoring === "unscored").length,
    sweeps: sweeps.length,
  };
}

function rowOf({ key, name }: ListedContestant, days: AgentDay[], rules: Rules, arithmetic: Arithmetic): ForecastRow {
  const accuracy = accuracyOf(days, rules, arithmetic);
  const models = [...groupBy(days, (day) => day.run.requestedModel)].map(([model, itsDays]) => ({
    model,
    ...(itsDays.length === days.length ? accuracy : accuracyOf(itsDays, rules, arithmetic)),
  }));
  const calibration = calibrationOf(days.flatMap((day) => day.forecasts));
  return { agent: key, name, rank: null, ...accuracy, diffSeries: runningDifference(days), models, calibration };
}

function accuracyOf(days: AgentDay[], rules: Rules, arithmetic: Arithmetic): Accuracy {
  const forecasts = days.flatMap((day) => day.forecasts);
  const scores = forecasts.map((forecast) => forecast.brier);
  const differences = forecasts.map((each) => ({ event: each.market.event, difference: each.brier - each.crowdBrier }));
  const offered = sumOf(days, (day) => (day.run.status === "infra" ? 0 : day.scoredMarkets));
  return {
    ...meanBrierOf(scores, rules),
    offered,
    coverage: offered === 0 ? null : forecasts.length / offered,
    lostToInfrastructure: sumOf(days, (day) => (day.run.status === "infra" ? day.sweep.markets.length : 0)),
    vsCrowd: compare(differences, rules, arithmetic),
  };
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

/** Sorts the rows, and numbers those that have enough coverage for a rank. */
function ranked(rows: ForecastRow[], rules: Rules, arithmetic: Arithmetic): ForecastRow[] {
  const score = (row: ForecastRow): number => arithmetic.rankScore(row) ?? Number.MAX_VALUE;
  const earnsRank = (row: ForecastRow): boolean => row.n > 0 && (row.coverage ?? 0) >= rules.min_coverage;
  return rows
    .toSorted((left, right) => Number(earnsRank(right)) - Number(earnsRank(left)) || score(left) - score(right))
    .map((row, index) => ({ ...row, rank: earnsRank(row) ? index + 1 : null }));
}
