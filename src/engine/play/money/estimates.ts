// What the next play should cost, from each contestant's latest runs.

import { type Contestant, isVendorCli } from "../../../contract/contestant.js";
import type { DailyPlan } from "../../../contract/money.js";
import { priced } from "../../../contract/pricing.js";
import { mean, sumOf } from "../../../record/stats/aggregate.js";
import { hasTokens } from "../../publish/paid-totals.js";
import { type HomeReader, ruleBookOf } from "../../store/home-reader.js";
import type { EstimatedKind, SampleRun } from "../../store/paid-runs.js";

const recentRuns = 10;
/** One freak run must not hold play for good, so none counts at more than this many times the median. */
const outlierFactor = 3;

export interface CostedRun extends SampleRun {
  costUsd: number;
}

/** The mean of the latest costs, and the highest. */
export interface Estimate {
  usualUsd: number;
  highUsd: number;
  /** Each of those costs is itself a lower bound. */
  isLowerBound: boolean;
  costliestRun: CostedRun;
}

export type Measure = "usualUsd" | "highUsd";

export interface ContestantCosts {
  contestant: Contestant;
  /** Null if no such run has given a cost. Until then a round stands in for a sweep, and a sweep for a round. */
  estimates: Record<EstimatedKind, Estimate | null>;
  hasPlayed: boolean;
  /** Set if its plays have given no cost, or before its first play, its self-checks. */
  whyUnknown: "no-tokens" | "no-price" | "implausible" | null;
}

/** Baselines are left out, since they cost nothing. */
export function contestantCostsOf(reader: HomeReader): ContestantCosts[] {
  const { rules } = ruleBookOf(reader);
  const paying = reader.setup.config.contestants.filter(({ cli }) => cli !== "baseline");
  return paying.map((contestant) => {
    const latest = (kind: EstimatedKind): SampleRun[] =>
      reader.store.paidRuns
        .latest(contestant.key, kind, recentRuns)
        .map((run) => ({ ...run, usage: priced(run.usage, contestant.price) }));
    const [rounds, sweeps, checks] = [latest("round"), latest("sweep"), latest("self-check")];
    const [round = null, sweep = null, check = null] = [rounds, sweeps, checks].map(estimateOf);
    // A sweep has more time than a round, and may use all of it.
    const sweepByRound = round && {
      ...round,
      highUsd: round.highUsd * Math.max(1, rules.sweep_seconds / rules.bet_seconds),
    };
    const hasPlayed = rounds.length + sweeps.length > 0;
    return {
      contestant,
      estimates: { round: round ?? sweep, sweep: sweep ?? sweepByRound, "self-check": check },
      hasPlayed,
      whyUnknown: whyUnknownOf(hasPlayed ? [...rounds, ...sweeps] : checks, contestant),
    };
  });
}

/** One play of the whole roster, in which an unknown cost counts as nothing. */
export function playCostOf(costs: ContestantCosts[], kind: EstimatedKind, measure: Measure): number {
  return sumOf(costs, ({ estimates }) => estimates[kind]?.[measure] ?? 0);
}

export function isPlayCostLowerBound(costs: ContestantCosts[], play: "round" | "sweep"): boolean {
  return costs.some(({ estimates }) => estimates[play]?.isLowerBound ?? true);
}

export function dailyPlanOf(reader: HomeReader, costs: ContestantCosts[] = contestantCostsOf(reader)): DailyPlan {
  const { contestants } = reader.setup.config;
  const rounds = ruleBookOf(reader).rules.rounds_per_day;
  const unknown = costs.filter(({ estimates }) => estimates.round === null);
  const withCheck = (kind: EstimatedKind): number =>
    playCostOf(costs, kind, "usualUsd") + playCostOf(costs, "self-check", "usualUsd");
  const known = (usd: number): number | null => (unknown.length > 0 && unknown.length === costs.length ? null : usd);
  return {
    rounds,
    runs: (1 + rounds) * contestants.length,
    selfChecks: (1 + rounds) * contestants.filter(({ cli }) => isVendorCli(cli)).length,
    sweepUsd: known(withCheck("sweep")),
    roundUsd: known(withCheck("round")),
    dayUsd: known(withCheck("sweep") + rounds * withCheck("round")),
    unknownFor: unknown.map(({ contestant }) => contestant.name),
    isLowerBound: isPlayCostLowerBound(costs, "round") || isPlayCostLowerBound(costs, "sweep"),
  };
}

/** A lower bound counts at no less than the mean of the whole costs, so that runs which were cut short lower nothing. */
function estimateOf(samples: SampleRun[]): Estimate | null {
  const runs = samples.flatMap((run) => (run.usage.costUsd === null ? [] : { ...run, costUsd: run.usage.costUsd }));
  const [costliestRun] = runs.sort((left, right) => right.costUsd - left.costUsd);
  if (!costliestRun) return null;
  const whole = withoutOutliers(runs.flatMap(({ costUsd, usage }) => (usage.isLowerBound ? [] : costUsd)));
  const floorUsd = whole.length > 0 ? mean(whole) : 0;
  const costs = withoutOutliers(
    runs.map(({ costUsd, usage }) => (usage.isLowerBound ? Math.max(costUsd, floorUsd) : costUsd)),
  );
  return { usualUsd: mean(costs), highUsd: Math.max(...costs), isLowerBound: whole.length === 0, costliestRun };
}

function withoutOutliers(costs: number[]): number[] {
  const medianUsd = [...costs].sort((left, right) => left - right)[Math.floor((costs.length - 1) / 2)] ?? 0;
  return costs.map((cost) => Math.min(cost, outlierFactor * medianUsd || Infinity));
}

function whyUnknownOf(runs: SampleRun[], { price }: Contestant): ContestantCosts["whyUnknown"] {
  if (runs.length === 0 || runs.some(({ usage }) => usage.costUsd !== null)) return null;
  if (!runs.some(({ usage }) => hasTokens(usage))) return "no-tokens";
  return price === null ? "no-price" : "implausible";
}
