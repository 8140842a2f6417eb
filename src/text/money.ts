import type { UsageLimit } from "../contract/agent.js";
import type { CapUse, DailyPlan } from "../contract/money.js";
import type { Hold, Status } from "../contract/status.js";
import { formatCost, formatCount, formatPercent, formatRelative, formatTotalCost, listWords } from "./format.js";
import { phrases } from "./phrases.js";

const periodWords = { day: "today", month: "this month" };

/** `$31.00 of $60.00 today`. */
export function capUseWords({ period, capUsd, spentUsd, isLowerBound }: CapUse): string {
  return `${formatTotalCost({ costUsd: spentUsd, runsWithUnknownCost: Number(isLowerBound) })} of ${formatCost(capUsd)} ${periodWords[period]}`;
}

export function largestSpenderWords({ largestSpender }: CapUse): string {
  return largestSpender ? `${largestSpender.name} has spent the most, ${formatCost(largestSpender.spentUsd)}.` : "";
}

/** `$31.00 of $60.00 today · $702.00 of $1500.00 this month · heading for $1380.00 this month`. */
export function budgetWords(caps: CapUse[], projectedMonthUsd: number | null = null): string {
  const heading = projectedMonthUsd !== null && `heading for ${formatCost(projectedMonthUsd)}`;
  const isMonthly = caps.at(-1)?.period === "month";
  return phrases(
    caps.length === 0 && "no cap",
    ...caps.map(capUseWords),
    heading && (isMonthly ? heading : `${heading} this month`),
  );
}

export function dailyPlanWords({ rounds, runs, selfChecks, dayUsd, unknownFor }: DailyPlan): string {
  const checks = selfChecks > 0 ? `, and up to ${formatCount(selfChecks, "short self-check")}` : "";
  const day = `A day makes ${formatCount(runs, "run")}, in a sweep and ${formatCount(rounds, "round")}${checks}.`;
  if (dayUsd === null)
    return unknownFor.length === 0
      ? `${day} Baselines cost nothing.`
      : `${day} Their cost is unknown until a run reports one.`;
  const without = unknownFor.length > 0 ? `, without ${listWords(unknownFor)}, whose cost is unknown` : "";
  return `${day} That should cost about ${formatCost(dayUsd)}, or ${formatCost(30 * dayUsd)} in 30 days${without}.`;
}

/** `93% week, resets in 2d 4h`. */
export function usageLimitWords({ window, usedShare, resetsAtMs }: UsageLimit, nowMs: number): string {
  return `${formatPercent(usedShare)} ${window}${resetsAtMs === null ? "" : `, resets ${formatRelative(resetsAtMs, nowMs)}`}`;
}

/** What is due as soon as nothing else holds it, and what that should cost. */
export function dueWords({ holds, slots, runningSweep, plan, budget }: Status): string {
  const isDue = (own: Hold[]): boolean =>
    own.every(({ name }) => name === "engine-down" || name === "paused" || name === "at-once");
  const sweeps = Number(isDue(holds.sweep) && runningSweep === null);
  const rounds = isDue(holds.round) ? Math.max(0, slots.open - slots.used) : 0;
  const due = listWords(
    [sweeps > 0 && "today's sweep", rounds > 0 && formatCount(rounds, "round")].filter((words) => words !== false),
  );
  if (!due) return "Nothing is due at once.";
  const dueUsd = plan.sweepUsd === null ? null : sweeps * plan.sweepUsd + rounds * (plan.roundUsd ?? 0);
  const cost = dueUsd === null ? "" : `, for about ${formatCost(dueUsd)}`;
  return `Due at once: ${due}${cost}${budget.length > 0 ? ", as far as the budget allows" : ""}.`;
}
