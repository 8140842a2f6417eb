// Why an agent stands where it does.

import { Refusal } from "../../contract/failure.js";
import type { AgentProfile, GroupScore } from "../../contract/profile.js";
import { compareText } from "../../text/order.js";
import type { PublicSweep } from "../facts/sweep.js";
import { groupBy, mean } from "./aggregate.js";
import { calibrationOf } from "./calibration.js";
import { gapOf, largestCalls, matchupsOf } from "./matchups.js";
import type { AgentDay, ForecastRecord } from "./ranking.js";
import { daysOf, rankingOf } from "./ranking.js";
import type { ScoredForecast } from "./scored-markets.js";
import { scoredForecastsOf, scoredMarketsOf } from "./scored-markets.js";

const mostMisses = 20;

/** `runIdOn` names the agent's run of a day, so that the console can open it. */
export function agentProfileOf(record: ForecastRecord, agent: string, runIdOn: (date: string) => number): AgentProfile {
  const contestant = record.everyContestant.find(({ key }) => key === agent);
  if (!contestant) throw new Refusal(`There is no contestant "${agent}".`);
  const days = daysOf(rankingOf(record), agent).filter(({ forecasts }) => forecasts.length > 0);
  const worstCalls = largestCalls(matchupsOf(days, null), mostMisses, gapOf);
  return {
    agent,
    name: contestant.name,
    days: days
      .map(({ sweep: { date }, forecasts }) => ({ ...groupScoreOf(date, forecasts), runId: runIdOn(date) }))
      .reverse(),
    categories: categoryScoresOf(days),
    calibration: calibrationOf(days.flatMap(({ forecasts }) => forecasts)),
    worstMisses: worstCalls.map(({ position, otherProbability, otherBrier, ...call }) => {
      return { ...call, runId: runIdOn(call.date), crowdProbability: otherProbability, crowdBrier: otherBrier };
    }),
  };
}

/** The largest category first. */
export function categoryScoresOf(days: readonly AgentDay[]): GroupScore[] {
  const forecasts = days.flatMap((day) => day.forecasts);
  return [...groupBy(forecasts, ({ market }) => market.category)]
    .map(([category, own]) => groupScoreOf(category, own))
    .sort((left, right) => right.n - left.n || compareText(left.key, right.key));
}

/** Each run's mean score in one sweep, under its agent's key. A run with no scored forecast is left out. */
export function runScoresOf(sweep: PublicSweep): GroupScore[] {
  const scored = scoredMarketsOf(sweep);
  return sweep.runs.map((run) => groupScoreOf(run.agent, scoredForecastsOf(run, scored))).filter(({ n }) => n > 0);
}

/** Sweeps in a row with one model. */
export interface ModelSpell {
  model: string;
  from: string;
  to: string;
  sweeps: number;
}

export function modelSpellsOf(sweeps: readonly PublicSweep[], agent: string): ModelSpell[] {
  const spells: ModelSpell[] = [];
  for (const { date, runs } of sweeps) {
    const model = runs.find((run) => run.agent === agent)?.requestedModel;
    if (model === undefined) continue;
    const last = spells.at(-1);
    if (last?.model === model) Object.assign(last, { to: date, sweeps: last.sweeps + 1 });
    else spells.push({ model, from: date, to: date, sweeps: 1 });
  }
  return spells;
}

function groupScoreOf(key: string, forecasts: ScoredForecast[]): GroupScore {
  const meanOf = (score: "brier" | "crowdBrier"): number => mean(forecasts.map((forecast) => forecast[score]));
  return { key, n: forecasts.length, brier: meanOf("brier"), crowdBrier: meanOf("crowdBrier") };
}
