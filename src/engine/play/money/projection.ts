import type { Projection } from "../../../contract/money.js";
import { dateOf, dayMs, roundTo, startOfDayMs, startOfMonthMs } from "../../../contract/units.js";
import { usedToday } from "../../../record/rules/caps.js";
import { scheduledKinds } from "../../../record/rules/round-plan.js";
import { sumOf } from "../../../record/stats/aggregate.js";
import { withPrices } from "../../publish/paid-totals.js";
import { capStateOf, type HomeReader } from "../../store/home-reader.js";
import type { PaidRun } from "../../store/paid-runs.js";
import { contestantCostsOf, dailyPlanOf } from "./estimates.js";
import { spentOf } from "./spent.js";

export function monthRunsOf({ store, setup, clock }: HomeReader): PaidRun[] {
  return withPrices(store.paidRuns.since(startOfMonthMs(clock.nowMs())), setup.config.contestants);
}

export function todayAmong(runs: PaidRun[], nowMs: number): PaidRun[] {
  return runs.filter(({ atMs }) => startOfDayMs(atMs ?? 0) === startOfDayMs(nowMs));
}

/** What the month has cost, and its remaining plays at their usual cost, as far as the caps allow. */
export function projectionOf(reader: HomeReader, monthRuns: PaidRun[] = monthRunsOf(reader)): Projection {
  const costs = contestantCostsOf(reader);
  const { spentUsd, isLowerBound } = spentOf(monthRuns, costs);
  const plan = dailyPlanOf(reader, costs);
  const { rounds, sweepUsd, roundUsd, dayUsd } = plan;
  if (sweepUsd === null || roundUsd === null || dayUsd === null)
    return { projectedMonthUsd: null, isProjectionLowerBound: true };
  const capState = capStateOf(reader, "slots");
  const { nowMs } = capState;
  const { dailyUsd, monthlyUsd } = reader.setup.config.budget;
  const within = (capUsd: number | null, usedUsd: number, wantedUsd: number): number =>
    Math.min(wantedUsd, Math.max(0, (capUsd ?? Infinity) - usedUsd));

  const roundsLeft = Math.max(0, rounds - sumOf(scheduledKinds, (kind) => usedToday(kind, capState)));
  const restOfTodayUsd = roundsLeft * roundUsd + (reader.store.sweeps.has(dateOf(nowMs)) ? 0 : sweepUsd);
  const daysLeft = (startOfMonthMs(nowMs, 1) - startOfDayMs(nowMs)) / dayMs - 1;
  const toComeUsd =
    within(dailyUsd, spentOf(todayAmong(monthRuns, nowMs), costs).spentUsd, restOfTodayUsd) +
    daysLeft * within(dailyUsd, 0, dayUsd);
  return {
    projectedMonthUsd: roundTo(spentUsd + within(monthlyUsd, spentUsd, toComeUsd), 2),
    isProjectionLowerBound: isLowerBound || plan.isLowerBound,
  };
}
