// What the next play should cost, from each contestant's latest runs.
import { type Contestant, isVendorCli } from "../../../contract/contestant.js";
import type { DailyPlan } from "../../../contract/money.js";
import { costOf } from "../../../contract/pricing.js";
import { mean, sumOf } from "../../../record/stats/aggregate.js";
import { type HomeReader, ruleBookOf } from "../../store/home-reader.js";

const recentRuns = 10;
/** One freak run must not hold play for good, so none counts at more than this many times the median. */
const outlierFactor = 3;

export type PaidKind = "round" | "sweep" | "self-check";

/** The mean of the latest costs, and the highest. */
export interface Estimate {
  usualUsd: number;
  highUsd: number;
}

export interface ContestantCosts {
  contestant: Contestant;
  /** Null if no such run has given a cost. Until then a round stands in for a sweep, and a sweep for a round. */
  estimates: Record<PaidKind, Estimate | null>;
  hasPlayed: boolean;
  /** Its plays have given no cost, or before its first play, its self-checks. */
  isUnpriced: boolean;
}

/** Baselines are left out, since they cost nothing. */
export function contestantCostsOf(reader: HomeReader): ContestantCosts[] {
  const { rules } = ruleBookOf(reader);
  const paying = reader.setup.config.contestants.filter(({ cli }) => cli !== "baseline");
  return paying.map((contestant) => {
    const costsOf = (kind: PaidKind): (number | null)[] =>
      reader.store.paidRuns.latest(contestant.key, kind, recentRuns).map((usage) => costOf(usage, contestant.price));
    const costs = [costsOf("round"), costsOf("sweep"), costsOf("self-check")] as const;
    const [round = null, sweep = null, check = null] = costs.map(estimateOf);
    // A sweep has more time than a round, and may use all of it.
    const sweepByRound = round && {
      ...round,
      highUsd: round.highUsd * Math.max(1, rules.sweep_seconds / rules.bet_seconds),
    };
    const hasPlayed = costs[0].length + costs[1].length > 0;
    return {
      contestant,
      estimates: { round: round ?? sweep, sweep: sweep ?? sweepByRound, "self-check": check },
      hasPlayed,
      isUnpriced: hasPlayed ? round === null && sweep === null : costs[2].length > 0 && check === null,
    };
  });
}

/** One play of the whole roster, in which an unknown cost counts as nothing. */
export function playCostOf(costs: ContestantCosts[], kind: PaidKind, measure: keyof Estimate): number {
  return sumOf(costs, ({ estimates }) => estimates[kind]?.[measure] ?? 0);
}

export function dailyPlanOf(reader: HomeReader, costs: ContestantCosts[] = contestantCostsOf(reader)): DailyPlan {
  const { contestants } = reader.setup.config;
  const rounds = ruleBookOf(reader).rules.rounds_per_day;
  const unknown = costs.filter(({ estimates }) => estimates.round === null);
  const withCheck = (kind: PaidKind): number =>
    playCostOf(costs, kind, "usualUsd") + playCostOf(costs, "self-check", "usualUsd");
  const known = (usd: number): number | null => (unknown.length < costs.length ? usd : null);
  return {
    rounds,
    runs: (1 + rounds) * contestants.length,
    selfChecks: (1 + rounds) * contestants.filter(({ cli }) => isVendorCli(cli)).length,
    sweepUsd: known(withCheck("sweep")),
    roundUsd: known(withCheck("round")),
    dayUsd: known(withCheck("sweep") + rounds * withCheck("round")),
    unknownFor: unknown.map(({ contestant }) => contestant.name),
  };
}

function estimateOf(costs: (number | null)[]): Estimate | null {
  const known = costs.filter((cost) => cost !== null).sort((left, right) => left - right);
  const medianUsd = known[Math.floor((known.length - 1) / 2)];
  if (medianUsd === undefined) return null;
  const bounded = known.map((cost) => Math.min(cost, outlierFactor * medianUsd || Infinity));
  return { usualUsd: mean(bounded), highUsd: Math.max(...bounded) };
}
