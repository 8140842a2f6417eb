// How much of each cap is used, and whether one more play fits.

import { latestResults } from "../../../contract/memoized.js";
import type { CapUse } from "../../../contract/money.js";
import type { Duel } from "../../../contract/records.js";
import { dateOf, dayMs, roundTo, startOfDayMs, startOfMonthMs } from "../../../contract/units.js";
import { groupBy, sumOf } from "../../../record/stats/aggregate.js";
import { withPrices } from "../../publish/paid-totals.js";
import type { HomeReader } from "../../store/home-reader.js";
import { type ContestantCosts, contestantCostsOf, playCostOf } from "./estimates.js";
import { runningUsdOf, spentOf } from "./spent.js";

/** While a sweep is still to come, a scheduled round must fit even at this many times its highest recent cost. */
const roundMargin = 2;

export interface Cap extends CapUse {
  endsAtMs: number;
  /** The period's sweeps that have not started. */
  sweepsToCome: number;
}

export interface Budget {
  caps: Cap[];
  costs: ContestantCosts[];
  /** The duels that wait for the next sweep, and what each adds to it. */
  duels: { duel: Duel; costUsd: number }[];
  /** What today's interrupted sweep cost, while it has not started afresh. A home's first sweep has no other estimate. */
  discardedSweepUsd: number;
  isAnythingRunning: boolean;
}

export interface BudgetRequest {
  play: "round" | "sweep";
  by: "schedule" | "operator";
  /** Its self-check has been paid for. */
  isChecked?: boolean;
}

/** A cap that a play does not fit. */
export interface Shortfall {
  cap: Cap;
  playUsd: number;
  /** What is kept back for the sweeps to come. */
  keptUsd: number;
}

/** Every hold and warning asks, and adding up a month of runs each time would delay a deadline. */
const latestBudget = latestResults<Budget | null>();

/** Null if no cap is set. */
export function budgetOf(reader: HomeReader, nowMs: number): Budget | null {
  const key = `${dateOf(nowMs)} ${reader.store.revision()}`;
  return latestBudget(reader.setup.config, key, () => currentBudgetOf(reader, nowMs));
}

function currentBudgetOf(reader: HomeReader, nowMs: number): Budget | null {
  const { store, setup } = reader;
  const { budget, contestants } = setup.config;
  const todayMs = startOfDayMs(nowMs);
  const periods = [
    { period: "day", capUsd: budget.dailyUsd, startsAtMs: todayMs, endsAtMs: todayMs + dayMs },
    {
      period: "month",
      capUsd: budget.monthlyUsd,
      startsAtMs: startOfMonthMs(nowMs),
      endsAtMs: startOfMonthMs(nowMs, 1),
    },
  ] as const;
  const longest = periods.findLast(({ capUsd }) => capUsd !== null);
  if (!longest) return null;

  const costs = contestantCostsOf(reader);
  const runs = withPrices(store.paidRuns.since(longest.startsAtMs), contestants);
  const hasSweptToday = (store.sweeps.last()?.date ?? "") >= dateOf(nowMs);
  const caps = periods.flatMap(({ period, capUsd, startsAtMs, endsAtMs }): Cap | [] => {
    if (capUsd === null) return [];
    // What a restore recovered was spent over several days.
    const own = runs.filter(
      ({ atMs, kind }) =>
        atMs !== null && atMs >= startsAtMs && atMs < endsAtMs && (kind !== "recovered" || period === "month"),
    );
    const [largestSpender = null] = [...groupBy(own, ({ agent }) => agent)]
      .map(([agent, its]) => ({
        name: contestants.find(({ key }) => key === agent)?.name ?? agent,
        ...spentOf(its, costs),
      }))
      .filter(({ spentUsd }) => spentUsd > 0)
      .sort((a, b) => b.spentUsd - a.spentUsd);
    return {
      period,
      capUsd,
      ...spentOf(own, costs),
      runningUsd: runningUsdOf(own, costs),
      largestSpender,
      endsAtMs,
      sweepsToCome: (endsAtMs - todayMs) / dayMs - Number(hasSweptToday),
    };
  });
  const duels = store.duels.on(null).map((duel) => {
    const own = costs.filter(({ contestant }) => contestant.key === duel.agent);
    return { duel, costUsd: playCostOf(own, "sweep", "usualUsd") };
  });
  const todaysSweepRuns = runs.filter(({ kind, atMs }) => kind === "sweep" && (atMs ?? 0) >= todayMs);
  return {
    caps,
    costs,
    duels,
    discardedSweepUsd: hasSweptToday ? 0 : spentOf(todaysSweepRuns, costs).spentUsd,
    isAnythingRunning: runs.some(({ state }) => state === "running"),
  };
}

/** Of the caps that the play does not fit, the one that lasts longest. A round must leave room for every sweep to come. */
export function shortfallOf(
  { caps, costs, duels, discardedSweepUsd }: Budget,
  { play, by, isChecked }: BudgetRequest,
): Shortfall | null {
  const checkUsd = playCostOf(costs, "self-check", "usualUsd");
  const unpaidCheckUsd = isChecked ? 0 : checkUsd;
  const playUsd =
    Math.max(playCostOf(costs, play, "usualUsd"), play === "sweep" ? discardedSweepUsd : 0) + unpaidCheckUsd;
  const duelsUsd = sumOf(duels, ({ costUsd }) => costUsd);
  const keptFor = ({ sweepsToCome, capUsd }: Cap): number => {
    if (play === "sweep" || sweepsToCome === 0) return 0;
    const measure = by === "schedule" ? "highUsd" : "usualUsd";
    const marginUsd =
      by === "schedule"
        ? roundMargin * playCostOf(costs, "round", measure) - playCostOf(costs, "round", "usualUsd")
        : 0;
    const sweepsUsd = sweepsToCome * (playCostOf(costs, "sweep", measure) + checkUsd);
    // Duels that could never fit must not hold the rounds.
    return sweepsUsd + marginUsd + (sweepsUsd + duelsUsd <= capUsd ? duelsUsd : 0);
  };
  const shortfalls = caps.map((cap) => ({ cap, playUsd, keptUsd: keptFor(cap) }));
  return (
    shortfalls.findLast(
      ({ cap, keptUsd }) =>
        roomUsdOf(cap) <= roundTo(unpaidCheckUsd, 6) || roundTo(playUsd + keptUsd, 6) > roomUsdOf(cap),
    ) ?? null
  );
}

export function roomUsdOf({ capUsd, spentUsd, runningUsd }: CapUse): number {
  return roundTo(capUsd - spentUsd - runningUsd, 6);
}

/** The waiting duels that the sweep which starts now has room for. The rest wait, so that no duel costs a sweep. */
export function affordableDuelsOf(reader: HomeReader, nowMs: number): Duel[] {
  const budget = budgetOf(reader, nowMs);
  if (!budget) return reader.store.duels.on(null);
  const sweepUsd = playCostOf(budget.costs, "sweep", "usualUsd");
  let roomUsd = Math.min(...budget.caps.map((cap) => roomUsdOf(cap) - cap.sweepsToCome * sweepUsd));
  return budget.duels.flatMap(({ duel, costUsd }) => {
    roomUsd -= costUsd;
    return roundTo(roomUsd, 6) >= 0 ? duel : [];
  });
}
