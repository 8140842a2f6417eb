import { Refusal } from "../../contract/failure.js";
import type { AgentProfile, GroupScore, ScoredCall } from "../../contract/profile.js";
import { toProbabilities } from "../../contract/units.js";
import type { Snapshot } from "../../engine/publish/snapshot.js";
import { groupBy, mean } from "./aggregate.js";
import { calibrationOf } from "./calibration.js";
import { type ScoredForecast, scoredForecastsOf, scoredMarketsOf } from "./scored-markets.js";
import { countedSweeps } from "./what-counts.js";

const mostMisses = 20;

export function agentProfileOf({ sweeps, everyContestant }: Snapshot, agent: string): AgentProfile {
  const contestant = everyContestant.find(({ key }) => key === agent);
  if (!contestant) throw new Refusal(`There is no contestant "${agent}".`);
  const days = countedSweeps(sweeps).flatMap((sweep) => {
    const run = sweep.runs.find((each) => each.agent === agent);
    const forecasts = run ? scoredForecastsOf(run, scoredMarketsOf(sweep)) : [];
    return run && forecasts.length > 0 ? { date: sweep.date, runId: run.runId, forecasts } : [];
  });
  const all = days.flatMap(({ forecasts }) => forecasts);
  const gapOf = ({ brier, crowdBrier }: ScoredCall): number => brier - crowdBrier;
  return {
    agent,
    name: contestant.name,
    days: days.map(({ date, runId, forecasts }) => ({ ...groupScoreOf(date, forecasts), runId })).reverse(),
    categories: [...groupBy(all, ({ market }) => market.category)]
      .map(([category, forecasts]) => groupScoreOf(category, forecasts))
      .sort((left, right) => right.n - left.n),
    calibration: calibrationOf(all),
    worstMisses: days
      .flatMap(({ date, runId, forecasts }) => forecasts.map((forecast) => callOf(date, runId, forecast)))
      .filter((call) => gapOf(call) > 0)
      .sort((left, right) => gapOf(right) - gapOf(left))
      .slice(0, mostMisses),
  };
}

function groupScoreOf(key: string, forecasts: ScoredForecast[]): GroupScore {
  const meanOf = (score: "brier" | "crowdBrier"): number => mean(forecasts.map((forecast) => forecast[score]));
  return { key, n: forecasts.length, brier: meanOf("brier"), crowdBrier: meanOf("crowdBrier") };
}

function callOf(date: string, runId: number, forecast: ScoredForecast): ScoredCall {
  const { market, winnerIndex, probabilities, brier, crowdBrier } = forecast;
  return {
    date,
    runId,
    market: { id: market.id, question: market.question, category: market.category },
    winner: market.outcomes[winnerIndex] ?? "",
    probability: probabilities[winnerIndex] ?? 0,
    crowdProbability: toProbabilities(market.prices)[winnerIndex] ?? 0,
    brier,
    crowdBrier,
  };
}
