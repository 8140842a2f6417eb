import type { BettingRecord, DuelResult, DuelStanding } from "../../contract/standings.js";
import { crowdName } from "../../contract/standings.js";
import { interval, moneyTotal, profitSeries, ratio } from "../encoding/numbers.js";
import type {
  AccuracyJson,
  BettingRowJson,
  CrowdRecordJson,
  DuelJson,
  ForecastBlockJson,
  SignificanceJson,
  TallyJson,
} from "../schemas/tables.js";
import { sumOf } from "../stats/aggregate.js";
import { type BettingRow, type BettingTable, winRateOf } from "../stats/betting-table.js";
import type { Accuracy, ForecastRow, ForecastTable } from "../stats/forecast-table.js";

const significanceLevel = 0.05;

export function forecastBlockJson({ rows, pairs, crowd, ...counts }: ForecastTable, metric: string): ForecastBlockJson {
  return {
    agents: rows.map(forecastRowJson),
    crowd: { name: crowdName, n: crowd.n, brier: ratio(crowd.brier), ci: crowd.ci && interval(crowd.ci) },
    markets_resolved: crowd.n,
    markets_open: counts.marketsOpen,
    sweeps: counts.sweeps,
    metric,
    markets_unscored: counts.marketsUnscored,
    pairs: pairs.map((pair) => ({
      a: pair.a,
      b: pair.b,
      n: pair.n,
      events: pair.events,
      sweeps: pair.sweeps,
      mean_diff: ratio(pair.meanDiff),
      interval: pair.interval && interval(pair.interval),
      winner: pair.winner,
    })),
  };
}

function forecastRowJson(row: ForecastRow): ForecastBlockJson["agents"][number] {
  return {
    agent: row.agent,
    name: row.name,
    ...accuracyJson(row),
    rank: row.rank,
    lost_to_infrastructure: row.lostToInfrastructure,
    by_model: row.models.map((each) => ({
      model: each.model,
      ...accuracyJson(each),
      lost_to_infrastructure: each.lostToInfrastructure,
    })),
    calibration: row.calibration.map(({ low, high, n, meanForecast, observed }) => ({
      low,
      high,
      n,
      mean_forecast: ratio(meanForecast),
      observed: ratio(observed),
    })),
    rank_score: ratio(row.rankScore),
    rank_range: row.rankRange,
  };
}

function accuracyJson({ n, offered, coverage, brier, ci, vsCrowd }: Accuracy): AccuracyJson {
  return {
    n,
    offered,
    coverage: ratio(coverage),
    brier: ratio(brier),
    ci: ci && interval(ci),
    vs_crowd: vsCrowd && {
      mean_diff: ratio(vsCrowd.meanDiff),
      ci: interval(vsCrowd.ci),
      sign_test_p: ratio(vsCrowd.signTestP),
      verdict: vsCrowd.verdict,
      confirmed: vsCrowd.confirmed,
      events: vsCrowd.events,
      confidence_sequence: vsCrowd.sequence && interval(vsCrowd.sequence),
    },
  };
}

export function tallyJson(record: BettingRecord): TallyJson {
  const { played, wins, losses, pushes } = record;
  return { played, wins, losses, win_rate: ratio(winRateOf(record)), net_pnl: moneyTotal(record.profit), pushes };
}

export function bettingRowJson(row: BettingRow): BettingRowJson {
  const { played, wins, losses, win_rate, net_pnl, pushes } = tallyJson(row);
  return {
    agent: row.agent,
    played,
    wins,
    losses,
    no_bets: row.noBets,
    win_rate,
    net_pnl,
    staked: moneyTotal(row.staked),
    roi: ratio(row.roi),
    avg_entry: ratio(row.averageEntry),
    brier: ratio(row.confidenceBrier),
    streak: row.streak,
    rank: row.rank,
    name: row.name,
    color: row.color,
    beat_crowd: row.beatCrowd,
    pushes,
    ranked: row.ranked,
  };
}

export function crowdRecordJson(crowd: BettingRecord): CrowdRecordJson {
  const { pushes, ...tally } = tallyJson(crowd);
  return { name: crowd.name, ...tally, series: profitSeries(crowd.profitSeries), pushes };
}

export function significanceJson(forecasts: ForecastTable, betting: BettingTable, rounds: number): SignificanceJson {
  const tests = [
    ...forecasts.rows.flatMap(({ agent, vsCrowd }) =>
      vsCrowd && vsCrowd.verdict !== "inconclusive"
        ? { agent, test: "forecast" as const, p: vsCrowd.signTestP, direction: vsCrowd.verdict }
        : [],
    ),
    ...betting.rows.map(({ agent, signTestP }) => ({ agent, test: "betting" as const, p: signTestP, direction: null })),
  ];
  const significant = tests.filter(({ p }) => p < significanceLevel).map((test) => ({ ...test, p: ratio(test.p) }));
  const scored = sumOf(forecasts.rows, (row) => row.n);
  const finding = significant.length > 0 ? `significant vs the Crowd (p<${significanceLevel})` : "not yet significant";
  const n = rounds + scored;
  return { n, n_rounds: rounds, n_forecasts: scored, significant, label: `n=${n} · ${finding}` };
}

export function duelJson({ id, agent, name, oldModel, newModel, date, result }: DuelStanding): DuelJson {
  const underWay = date === null ? "pending" : "run";
  return {
    duel_id: id,
    agent,
    name,
    old_model: oldModel,
    new_model: newModel,
    date,
    status: result ? "posted" : underWay,
    result: result && duelResultJson(result),
  };
}

function duelResultJson({ n, oldBrier, newBrier, newVsOld }: DuelResult): DuelJson["result"] {
  if (newVsOld === null) return { n: 0 };
  return {
    n,
    old: ratio(oldBrier),
    new: ratio(newBrier),
    diff: ratio(newVsOld.meanDiff),
    ci: interval(newVsOld.ci),
    sign_test_p: ratio(newVsOld.signTestP),
    verdict: ({ better: "new better", worse: "old better", inconclusive: "inconclusive" } as const)[newVsOld.verdict],
  };
}
