import type { Usage } from "../../contract/agent.js";
import { duelKey } from "../../contract/records.js";
import type { Spending } from "../../contract/standings.js";
import { groupBy, meanOrNull, sumOf } from "./aggregate.js";
import { contestantsWith } from "./contestants.js";
import type { Snapshot } from "./snapshot.js";

interface RunUsage {
  agent: string;
  usage: Usage;
  modelSwitched?: boolean;
}

/** Each contestant's total usage. It includes the old side of its duels, which runs on the same account. */
export function spendingOf(snapshot: Snapshot): Spending[] {
  const payers = new Map(snapshot.duels.map((duel) => [duelKey(duel.id, "old"), duel.agent]));
  const sweepRuns = snapshot.sweeps.flatMap((sweep) => sweep.runs.filter((run) => run.status !== "running"));
  const ended: RunUsage[] = [
    ...snapshot.rounds.flatMap((round) => round.entries.filter((entry) => entry.exitReason !== null)),
    ...sweepRuns,
    ...snapshot.otherUsage,
  ];
  const turnsByAgent = groupBy(ended, (turn) => payers.get(turn.agent) ?? turn.agent);
  return contestantsWith(snapshot, turnsByAgent).map(({ key, name }) => {
    const turns = turnsByAgent.get(key) ?? [];
    return {
      agent: key,
      name,
      runs: turns.length,
      inputTokens: totalOf(turns, "inputTokens"),
      outputTokens: totalOf(turns, "outputTokens"),
      costUsd: totalOf(turns, "costUsd"),
      runsWithUnknownCost: turns.filter((turn) => turn.usage.costUsd === null).length,
      sweepCostUsd: meanOrNull(
        sweepRuns.flatMap(({ agent, status, usage }) =>
          agent === key && status !== "infra" ? (usage.costUsd ?? []) : [],
        ),
      ),
      modelSwitches: turns.filter((turn) => turn.modelSwitched).length,
    };
  });
}

function totalOf(turns: RunUsage[], field: keyof Usage): number | null {
  return turns.some((turn) => turn.usage[field] !== null) ? sumOf(turns, (turn) => turn.usage[field] ?? 0) : null;
}
