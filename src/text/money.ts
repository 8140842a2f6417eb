import type { UsageLimit } from "../contract/agent.js";
import type { CapUse, Projection, Spent } from "../contract/money.js";
import type { Hold, HoldName, Status } from "../contract/status.js";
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

/** Holds that end with `resume`, or as soon as an engine runs or a round ends. */
const passingHolds: HoldName[] = ["engine-down", "paused", "at-once", "void-wait", "engine-fault", "clock"];

/** Holds that `resume` puts to the test at once, each with what would end it. */
const retriedHolds: Partial<Record<HoldName, string>> = {
  "self-check": "the self-check now passes",
  venue: "the exchange now answers",
  "no-market": "a market is now eligible",
};

/** What is due once play resumes, on what condition, and what that should cost. */
export function dueWords({ holds, slots, runningSweep, plan, budget, nowMs }: Status): string {
  const lasting = (own: Hold[]): Hold[] =>
    own.filter(({ name }) => !passingHolds.includes(name) && !retriedHolds[name]);
  const [sweepHolds, roundHolds] = [lasting(holds.sweep), lasting(holds.round)];
  const sweeps = Number(sweepHolds.length === 0 && runningSweep === null);
  const rounds = roundHolds.length === 0 ? Math.max(1, slots.open - slots.used) : 0;
  const due = listWords(
    [sweeps > 0 && "today's sweep", rounds > 0 && formatCount(rounds, "round")].filter((words) => words !== false),
  );
  if (!due) return `Nothing is due at once.${nextDueWords(sweepHolds, roundHolds, nowMs)}`;
  const dueUsd = plan.sweepUsd === null ? null : sweeps * plan.sweepUsd + rounds * (plan.roundUsd ?? 0);
  const cost = dueUsd ? `, for ${estimateWords(dueUsd, plan.isLowerBound)}` : "";
  const retried = [...(sweeps > 0 ? holds.sweep : []), ...(rounds > 0 ? holds.round : [])];
  const conditions = listWords([...new Set(retried.flatMap(({ name }) => retriedHolds[name] ?? []))]);
  const allowance = budget.length > 0 ? ", as far as the budget allows" : "";
  return `Due at once${conditions && `, if ${conditions}`}: ${due}${cost}${allowance}.`;
}

/** A slot may open seconds from now, so "nothing" alone would mislead. */
function nextDueWords(sweepHolds: Hold[], roundHolds: Hold[], nowMs: number): string {
  const endMsOf = (own: Hold[]): number =>
    own.length === 0 ? Infinity : Math.max(...own.map(({ untilMs }) => untilMs ?? Infinity));
  const [sweepMs, roundMs] = [endMsOf(sweepHolds), endMsOf(roundHolds)];
  const nextMs = Math.min(sweepMs, roundMs);
  if (nextMs === Infinity) return "";
  return ` ${sweepMs <= roundMs ? "The sweep" : "A round"} is due ${formatRelative(nextMs, nowMs)}.`;
}
