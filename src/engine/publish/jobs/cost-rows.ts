import type { CostQuery, CostReport, Projection } from "../../../contract/money.js";
import { dateOf } from "../../../contract/units.js";
import { groupBy } from "../../../record/stats/aggregate.js";
import { compareText } from "../../../text/order.js";
import type { PaidRun } from "../../store/paid-runs.js";
import type { Store } from "../../store/store.js";
import { hasTokens, type Prices, totalOf, withPrices } from "../paid-totals.js";
import type { Snapshot } from "../snapshot.js";
import { versionCostsOf } from "./version-costs.js";

const keyOf: Record<NonNullable<CostQuery["by"]>, (run: PaidRun) => string> = {
  day: ({ atMs }) => (atMs === null ? "undated" : dateOf(atMs)),
  agent: ({ agent }) => agent,
  kind: ({ kind }) => kind,
  version: ({ agent }) => agent,
};

/** The job behind `cost`. Only the grouping by version needs the whole record. */
export function costOf(
  read: () => Snapshot,
  { since, by, prices }: CostQuery & { prices: Prices },
  store: Store,
): Omit<CostReport, keyof Projection> {
  const rows = costRowsOf(withPrices(store.paidRuns.since(since ? Date.parse(since) : null), prices), by);
  return by === "version" ? { ...rows, versions: versionCostsOf(read(), prices, since) } : rows;
}

function costRowsOf(runs: PaidRun[], by: CostQuery["by"] = "agent"): Omit<CostReport, keyof Projection> {
  const { costUsd: totalUsd, isLowerBound, runsWithUnknownCost } = totalOf(runs);
  const runsWithoutTokens = runs.filter(
    ({ state, usage }) => state !== "running" && usage.costUsd === null && !hasTokens(usage),
  ).length;
  const rows = [...groupBy(runs, keyOf[by])].map(([key, own]) => ({ key, ...totalOf(own) }));
  rows.sort((left, right) => compareText(left.key, right.key));
  return { totalUsd, isLowerBound, runsWithUnknownCost, runsWithoutTokens, rows };
}
