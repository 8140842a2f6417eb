import { dateOf, dayMs, roundTo, startOfDayMs, startOfMonthMs } from "../../../contract/units.js";
import { usedToday } from "../../../record/rules/caps.js";
import { scheduledKinds } from "../../../record/rules/round-plan.js";
import { sumOf } from "../../../record/stats/aggregate.js";
import { totalOf, withPrices } from "../../publish/jobs/cost-rows.js";
import { capStateOf, type HomeReader } from "../../store/home-reader.js";
import type { PaidRun } from "../../store/paid-runs.js";
import { budgetOf } from "./budget.js";
import { dailyPlanOf } from "./estimates.js";

export function monthRunsOf({ store, setup, clock }: HomeReader): PaidRun[] {
  return withPrices(store.paidRuns.since(startOfMonthMs(clock.nowMs())), setup.config.contestants);
}

export function todayAmong(runs: PaidRun[], nowMs: number): PaidRun[] {
  return runs.filter(({ atMs }) => startOfDayMs(atMs ?? 0) === startOfDayMs(nowMs));
}

/** What the month has cost, and its remaining plays at their usual cost, as far as the caps allow. */
export function projectedMonthUsdOf(reader: HomeReader, monthRuns: PaidRun[] = monthRunsOf(reader)): number | null {
  const monthCap = budgetOf(reader, reader.clock.nowMs())?.caps.find(({ period }) => period === "month");
  const spentUsd = monthCap?.spentUsd ?? totalOf(monthRuns).costUsd;
  const { rounds, sweepUsd, roundUsd, dayUsd } = dailyPlanOf(reader);
  if (sweepUsd === null || roundUsd === null || dayUsd === null) return null;
  const capState = capStateOf(reader, "slots");
  const { nowMs } = capState;
  const { dailyUsd, monthlyUsd } = reader.setup.config.budget;
  const within = (capUsd: number | null, usedUsd: number | null, wantedUsd: number): number =>
    Math.min(wantedUsd, Math.max(0, (capUsd ?? Infinity) - (usedUsd ?? 0)));

  const roundsLeft = Math.max(0, rounds - sumOf(scheduledKinds, (kind) => usedToday(kind, capState)));
  const restOfTodayUsd = roundsLeft * roundUsd + (reader.store.sweeps.has(dateOf(nowMs)) ? 0 : sweepUsd);
  const daysLeft = (startOfMonthMs(nowMs, 1) - startOfDayMs(nowMs)) / dayMs - 1;
  const toComeUsd =
    within(dailyUsd, totalOf(todayAmong(monthRuns, nowMs)).costUsd, restOfTodayUsd) +
    daysLeft * within(dailyUsd, 0, dayUsd);
  return roundTo((spentUsd ?? 0) + within(monthlyUsd, spentUsd, toComeUsd), 2);
}
