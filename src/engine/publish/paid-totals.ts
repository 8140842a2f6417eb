import type { Usage } from "../../contract/agent.js";
import type { Contestant, Price } from "../../contract/contestant.js";
import type { CostTotal } from "../../contract/money.js";
import { priced } from "../../contract/pricing.js";
import { roundTo } from "../../contract/units.js";
import type { PaidRun } from "../store/paid-runs.js";
import { costTotalOf } from "./usage-totals.js";

export type Prices = Pick<Contestant, "key" | "price">[];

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
