// What runs count for in the budget: what they reported, and an estimate of what they did not.
import type { Spent } from "../../../contract/money.js";
import { roundTo } from "../../../contract/units.js";
import { sumOf } from "../../../record/stats/aggregate.js";
import { totalOf } from "../../publish/paid-totals.js";
import type { EstimatedKind, PaidRun } from "../../store/paid-runs.js";
import type { ContestantCosts } from "./estimates.js";

/** The kind whose usual cost stands in for a run's own. */
const standInKinds: Record<PaidRun["kind"], EstimatedKind | null> = {
  round: "round",
  sweep: "sweep",
  "self-check": "self-check",
  try: "round",
  shell: null,
  recovered: null,
};

/** Runs that are live are left out. */
export function spentOf(runs: PaidRun[], costs: ContestantCosts[]): Spent {
  const { costUsd, isLowerBound } = totalOf(runs);
  const unreportedUsd = roundTo(
    sumOf(runs, (run) => (run.state === "running" ? 0 : unreportedUsdOf(run, costs))),
    6,
  );
  return { spentUsd: roundTo((costUsd ?? 0) + unreportedUsd, 6), unreportedUsd, isLowerBound };
}

export function runningUsdOf(runs: PaidRun[], costs: ContestantCosts[]): number {
  return sumOf(runs, (run) => (run.state === "running" ? (run.usage.costUsd ?? 0) + unreportedUsdOf(run, costs) : 0));
}

/** How far a run with no cost, or only a lower bound, falls short of a usual one. */
function unreportedUsdOf({ agent, kind, state, usage }: PaidRun, costs: ContestantCosts[]): number {
  const { costUsd, inputTokens, isLowerBound } = usage;
  const standIn = standInKinds[kind];
  if (standIn === null || state === "in-total" || (costUsd !== null && !isLowerBound)) return 0;
  // A vendor charges nothing for the request that it refuses.
  if (state === "refused" && (costUsd !== null || !inputTokens)) return 0;
  const estimate = costs.find(({ contestant }) => contestant.key === agent)?.estimates[standIn];
  // The mean of other lower bounds says nothing of what this one lacks.
  if (!estimate || (costUsd !== null && estimate.isLowerBound)) return 0;
  return Math.max(0, estimate.usualUsd - (costUsd ?? 0));
}
