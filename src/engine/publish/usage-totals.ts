import type { Usage } from "../../contract/agent.js";
import type { CostTotal } from "../../contract/money.js";
import { duelKey } from "../../contract/records.js";
import type { Spending } from "../../contract/standings.js";
import type { FromSweeps } from "../../record/public-record.js";
import { groupBy, meanOrNull, sumOf } from "../../record/stats/aggregate.js";
import { contestantsWith } from "../../record/stats/contestants.js";
import type { Snapshot } from "./snapshot.js";

export type UsageFigure = "inputTokens" | "outputTokens" | "costUsd";

interface RunUsage {
  agent: string;
  usage: Usage;
  modelSwitched?: boolean;
}

/** Each contestant's total usage. It includes the old side of its duels, which runs on the same account. */
export function spendingOf(snapshot: Snapshot, fromSweeps: FromSweeps): Spending[] {
  const payers = new Map(snapshot.duels.map((duel) => [duelKey(duel.id, "old"), duel.agent]));
  const sweepRuns = fromSweeps("usage", () =>
    snapshot.sweeps
      .flatMap((sweep) => sweep.runs.filter((run) => run.status !== "running"))
      .map(({ agent, status, usage, modelSwitched }) => ({ agent, status, usage, modelSwitched })),
  );
  const ended: RunUsage[] = [
    ...snapshot.rounds.flatMap((round) => round.entries.filter((entry) => entry.exitReason !== null)),
    ...sweepRuns,
    ...snapshot.otherUsage,
  ];
  const turnsByAgent = groupBy(ended, (turn) => payers.get(turn.agent) ?? turn.agent);
  return contestantsWith(snapshot, turnsByAgent).map(({ key, name }) => {
    const turns = turnsByAgent.get(key) ?? [];
    const inSweeps = sweepRuns.flatMap(({ agent, status, usage }) =>
      agent === key && status !== "infra" ? usage : [],
    );
    return {
      agent: key,
      name,
      ...costTotalOf(turns.map(({ usage }) => usage)),
      sweepCostUsd: meanOrNull(inSweeps.flatMap(({ costUsd }) => costUsd ?? [])),
      isSweepCostLowerBound: costTotalOf(inSweeps).isLowerBound,
      modelSwitches: turns.filter((turn) => turn.modelSwitched).length,
    };
  });
}

export function costTotalOf(usages: Usage[]): CostTotal {
  const totalOf = (field: UsageFigure): number | null =>
    usages.some((usage) => usage[field] !== null) ? sumOf(usages, (usage) => usage[field] ?? 0) : null;
  const mayLack = (field: UsageFigure): boolean => usages.some((usage) => usage[field] === null || usage.isLowerBound);
  return {
    runs: usages.length,
    inputTokens: totalOf("inputTokens"),
    outputTokens: totalOf("outputTokens"),
    costUsd: totalOf("costUsd"),
    runsWithUnknownCost: usages.filter(({ costUsd }) => costUsd === null).length,
    isLowerBound: mayLack("costUsd"),
    areTokensLowerBound: mayLack("inputTokens") || mayLack("outputTokens"),
  };
}
