import type { UsageLimit } from "../contract/agent.js";
import type { CapUse, Projection, Spent } from "../contract/money.js";
import type { Hold, Status } from "../contract/status.js";
import { roundTo } from "../contract/units.js";
import { atLeast, formatCost, formatCount, formatPercent, formatRelative, listWords } from "./format.js";
import { phrases } from "./phrases.js";

const periodWords = { day: "today", month: "this month" };

/** `$0.31`, `≥ $0.31`: what the runs themselves reported, which is the figure that `cost` and every table show. */
function reportedWords({ spentUsd, unreportedUsd }: Spent, isLowerBound: boolean): string {
  const reportedUsd = roundTo(spentUsd - unreportedUsd, 6);
  return atLeast(formatCost(isLowerBound ? roundTo(reportedUsd, 2) : reportedUsd), isLowerBound);
}

/** `about $0.07 not reported`, or null if that is under a cent. */
function unreportedWords({ unreportedUsd }: Spent): string | null {
  return unreportedUsd < 0.005 ? null : `about ${formatCost(unreportedUsd)} not reported`;
}

/** `$0.31, and about $0.07 not reported`. */
function spentWords(spent: Spent): string {
  const unreported = unreportedWords(spent);
  return unreported ? `${reportedWords(spent, false)}, and ${unreported}` : reportedWords(spent, spent.isLowerBound);
}

function capWords({ capUsd, period }: CapUse): string {
  return `of ${formatCost(capUsd)} ${periodWords[period]}`;
}

/** `$31.00 of $60.00 today`, `$31.00, and about $2.00 not reported, of $60.00 today`. */
export function capUseWords(cap: CapUse): string {
  return `${spentWords(cap)}${unreportedWords(cap) ? "," : ""} ${capWords(cap)}`;
}

export function largestSpenderWords({ largestSpender }: CapUse): string {
  return largestSpender ? `${largestSpender.name} has spent the most, ${spentWords(largestSpender)}.` : "";
}

/** `heading for $1380.00`, or null if that is unknown. */
export function projectionWords({ projectedMonthUsd, isProjectionLowerBound }: Projection): string | null {
  return projectedMonthUsd === null ? null : `heading for ${formatCost(projectedMonthUsd, isProjectionLowerBound)}`;
}

/** `$31.00 of $60.00 today · $702.00 of $1500.00 this month · heading for $1380.00`. */
export function budgetWords(caps: CapUse[], projection: Projection | null = null): string {
  const heading = projection?.projectedMonthUsd ? projectionWords(projection) : null;
  const isMonthly = caps.at(-1)?.period === "month";
  const capLine = (cap: CapUse): string => {
    const unreported = unreportedWords(cap);
    return `${reportedWords(cap, cap.isLowerBound)} ${capWords(cap)}${unreported ? ` (${unreported})` : ""}`;
  };
  return phrases(
    caps.length === 0 && "no cap",
    ...caps.map(capLine),
    heading && (isMonthly ? heading : `${heading} this month`),
  );
}

/** `about $3.00`, or `≥ $3.00` for an estimate that rests on incomplete figures. */
function estimateWords(costUsd: number, isLowerBound: boolean): string {
  return isLowerBound ? atLeast(formatCost(roundTo(costUsd, 2)), true) : `about ${formatCost(costUsd)}`;
}

export function hasOnlyBaselines({ roster }: Status): boolean {
  return roster.every(({ cli }) => cli === "baseline");
}

export function dailyPlanWords(status: Status): string {
  const { rounds, runs, selfChecks, dayUsd, unknownFor, isLowerBound } = status.plan;
  const checks = selfChecks > 0 ? `, and up to ${formatCount(selfChecks, "short self-check")}` : "";
  const day = `A day makes ${formatCount(runs, "run")}, in a sweep and ${formatCount(rounds, "round")}${checks}.`;
  if (hasOnlyBaselines(status)) return `${day} Baselines cost nothing.`;
  if (dayUsd === null) return `${day} Their cost is unknown until a run reports one.`;
  const without = unknownFor.length > 0 ? `, without ${listWords(unknownFor)}, whose cost is unknown` : "";
  const month = atLeast(formatCost(30 * dayUsd), isLowerBound);
  return `${day} That should cost ${estimateWords(dayUsd, isLowerBound)}, or ${month} in 30 days${without}.`;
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
  const cost = dueUsd ? `, for ${estimateWords(dueUsd, plan.isLowerBound)}` : "";
  return `Due at once: ${due}${cost}${budget.length > 0 ? ", as far as the budget allows" : ""}.`;
}
