// A site has only each contestant's totals, so what they exceed the backup's by has to be apportioned.

import type { Usage } from "../../../contract/agent.js";
import { duelKey } from "../../../contract/records.js";
import type { Spending } from "../../../contract/standings.js";
import { roundTo } from "../../../contract/units.js";
import type { PublicRecord } from "../../../record/public-record.js";
import { sumOf } from "../../../record/stats/aggregate.js";
import type { EndedRun } from "../../store/recovery.js";
import type { Store } from "../../store/store.js";
import type { UsageFigure } from "../usage-totals.js";

/** A published cost is rounded to this. */
const decimals = 4;

/**
 * Shares it among the runs that were taken back, so that each day keeps its own spending and the budget has costs to
 * estimate from. `keptRuns` are those that had ended in the backup.
 */
export function apportionUsage(store: Store, keptRuns: EndedRun[], own: PublicRecord, published: PublicRecord): void {
  const keptIds = new Set(keptRuns.map(({ runId }) => runId));
  const payers = new Map(published.duels.map(({ id, agent }) => [duelKey(id, "old"), agent]));
  const ended = store.recovery.endedRuns();
  for (const total of published.spending) {
    const runs = ended.filter(
      ({ runId, agent }) => !keptIds.has(runId) && (payers.get(agent) ?? agent) === total.agent,
    );
    const missing = missingUsageOf(total, own);
    const weightOf = weigher(runs, missing.costUsd, sweepCostOf(total, ended, keptIds));
    const wholeWeight = sumOf(runs, weightOf);
    let weightSoFar = 0;
    store.recovery.without("ended_runs_never_change", () => {
      for (const run of runs) {
        const [from, to] = [weightSoFar / wholeWeight, (weightSoFar + weightOf(run)) / wholeWeight];
        weightSoFar += weightOf(run);
        // Rounding both ends makes the parts add up to the whole.
        const part = (whole: number | null, places: number): number | null =>
          whole && roundTo(roundTo(whole * to, places) - roundTo(whole * from, places), places);
        store.runs.setUsage(run.runId, {
          inputTokens: part(missing.inputTokens, 0),
          outputTokens: part(missing.outputTokens, 0),
          costUsd: part(missing.costUsd, 6),
          isApportioned: true,
        });
      }
    });
  }
}

/** What no run took becomes one entry for each contestant. So does the mark of a total that is a lower bound. */
export function recoverOtherUsage(store: Store, own: PublicRecord, published: PublicRecord): void {
  for (const total of published.spending) {
    const { agent, isLowerBound, areTokensLowerBound } = total;
    const kept = own.spending.find((each) => each.agent === agent);
    const usage = missingUsageOf(total, own);
    const losesMark = (isLowerBound && !kept?.isLowerBound) || (areTokensLowerBound && !kept?.areTokensLowerBound);
    if (!losesMark && !Object.values(usage).some(Boolean)) continue;
    store.otherUsage.add({ agent, kind: "recovered", atMs: published.takenAtMs, usage: { ...usage, isLowerBound } });
  }
}

/** A lower bound that has not grown says nothing of what was spent. */
function missingUsageOf(total: Spending, own: PublicRecord): Usage {
  const kept = own.spending.find(({ agent }) => agent === total.agent);
  const missing = (field: UsageFigure, isLowerBound: boolean): number | null => {
    const difference = roundTo((total[field] ?? 0) - roundTo(kept?.[field] ?? 0, decimals), decimals);
    return difference > 0 ? difference : isLowerBound ? null : 0;
  };
  return {
    inputTokens: missing("inputTokens", total.areTokensLowerBound),
    outputTokens: missing("outputTokens", total.areTokensLowerBound),
    costUsd: missing("costUsd", total.isLowerBound),
  };
}

/** What a recovered run in a sweep must have cost, for the published mean of all such runs to hold. */
function sweepCostOf({ agent, sweepCostUsd }: Spending, ended: EndedRun[], keptIds: Set<number>): number | null {
  const inMean = ended.filter((run) => run.agent === agent && run.sweepDate !== null && run.exit !== "infra");
  const keptCosts = inMean.flatMap(({ runId, costUsd }) => (keptIds.has(runId) ? (costUsd ?? []) : []));
  const count = inMean.filter(({ runId }) => !keptIds.has(runId)).length;
  if (sweepCostUsd === null || count === 0) return null;
  return Math.max(0, (sweepCostUsd * (keptCosts.length + count) - sumOf(keptCosts, (usd) => usd)) / count);
}

/** Sweeps take their own cost where that is known, and rounds the rest. A run that its vendor refused takes none. */
function weigher(runs: EndedRun[], missingUsd: number | null, sweepUsd: number | null): (run: EndedRun) => number {
  const paid = runs.filter(({ state }) => state !== "refused");
  const sweeps = paid.filter(({ sweepDate }) => sweepDate !== null).length;
  const rounds = paid.length - sweeps;
  const weights =
    missingUsd && sweepUsd && rounds > 0
      ? { sweep: sweepUsd, round: Math.max(0, missingUsd - sweeps * sweepUsd) / rounds }
      : { sweep: 1, round: 1 };
  return ({ state, sweepDate }) =>
    state === "refused" && paid.length > 0 ? 0 : weights[sweepDate === null ? "round" : "sweep"];
}
