import type { Usage } from "../../../contract/agent.js";
import type { Contestant, Price } from "../../../contract/contestant.js";
import type { CostQuery, CostReport, CostTotal, Projection } from "../../../contract/money.js";
import { priced } from "../../../contract/pricing.js";
import { dateOf, roundTo } from "../../../contract/units.js";
import { groupBy } from "../../../record/stats/aggregate.js";
import { compareText } from "../../../text/order.js";
import type { PaidRun } from "../../store/paid-runs.js";
import { costTotalOf } from "../usage-totals.js";

export type Prices = Pick<Contestant, "key" | "price">[];

const keyOf: Record<NonNullable<CostQuery["by"]>, (run: PaidRun) => string> = {
  day: ({ atMs }) => (atMs === null ? "undated" : dateOf(atMs)),
  agent: ({ agent }) => agent,
  kind: ({ kind }) => kind,
  version: ({ agent }) => agent,
};

/** A run is priced as it ends. This prices those from before their contestant had a price. */
export function withPrices(runs: PaidRun[], prices: Prices): PaidRun[] {
  const priceOf = new Map<string, Price | null>(prices.map(({ key, price }) => [key, price]));
  return runs.map((run) => ({ ...run, usage: priced(run.usage, priceOf.get(run.agent) ?? null) }));
}

export function hasTokens({ inputTokens, outputTokens }: Usage): boolean {
  return inputTokens !== null || outputTokens !== null;
}

export function totalOf(runs: PaidRun[]): CostTotal {
  const total = costTotalOf(runs.flatMap(({ state, usage }) => (state === "running" ? [] : usage)));
  return { ...total, costUsd: total.costUsd && roundTo(total.costUsd, 6) };
}

export function costRowsOf(runs: PaidRun[], by: CostQuery["by"] = "agent"): Omit<CostReport, keyof Projection> {
  const { costUsd: totalUsd, isLowerBound, runsWithUnknownCost } = totalOf(runs);
  const runsWithoutTokens = runs.filter(
    ({ state, usage }) => state !== "running" && usage.costUsd === null && !hasTokens(usage),
  ).length;
  const rows = [...groupBy(runs, keyOf[by])].map(([key, own]) => ({ key, ...totalOf(own) }));
  rows.sort((left, right) => compareText(left.key, right.key));
  return { totalUsd, isLowerBound, runsWithUnknownCost, runsWithoutTokens, rows };
}
