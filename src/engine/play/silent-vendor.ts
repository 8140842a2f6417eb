// No vendor promises to send anything while its model thinks, so silence alone proves nothing. A small, fixed request
// that the engine makes afresh can, since nothing that the agent did affects it.

import type { RunEnding } from "../../contract/agent.js";
import type { Failure } from "../../contract/failure.js";
import { type Blame, isLongSilent } from "../../record/rules/blame.js";
import { silenceWords } from "../../text/resources.js";
import type { AgentRun } from "./agent-run.js";
import type { Contest } from "./contest.js";
import { recordTurns } from "./health/self-check.js";
import type { ServiceContext } from "./service-context.js";

export const turnInterrupted: Failure = {
  cause: "engine",
  detail: "It timed out in silence, and the engine stopped during the self-check's turn that followed.",
  resetsAtMs: null,
};

/**
 * The last word on a run that has no bet or whole answer. One that timed out in silence gets its self-check's turn, and
 * goes up for review if that passes. Null if the play was halted during the turn.
 */
export async function blameAfterSilence(
  context: ServiceContext,
  contest: Contest,
  agentRun: AgentRun,
  ending: RunEnding,
  blame: Blame,
): Promise<Blame | null> {
  const { store, clock } = context;
  const { activity, trialTurn, run } = agentRun;
  const hasTimedOut = blame.exit === "timeout" && !contest.isHalted;
  if (!trialTurn || !hasTimedOut || !isLongSilent(activity, contest.allowanceMs)) return blame;

  const silence = `It timed out, and ${silenceWords(activity)}.`;
  agentRun.note(`${silenceWords(activity)}, so it gets the self-check's turn`);
  agentRun.show({ state: "checking" });
  context.commit(() => {
    agentRun.recordEnding(null, ending);
    const lastCloseMs = Math.max(...contest.task.markets.map(({ closes }) => Date.parse(closes)));
    store.reviews.add(run.runId, contest.allowanceMs, lastCloseMs);
  });

  const startMs = clock.monotonicMs();
  const turn = await trialTurn(contest.halted);
  const { ok, cause, detail, resetsAtMs } = turn.check;
  context.commit(() => {
    recordTurns(context, [turn]);
    if (ok) store.reviews.pass(run.runId, { detail, tookMs: Math.round(clock.monotonicMs() - startMs) });
  });
  if (contest.isHalted && !ok) return null;
  agentRun.note(`the self-check's turn ${ok ? "passed" : "failed"}`);
  if (ok) return blame;
  const failure = { cause: cause ?? "engine", detail: `${silence} Its self-check then failed: ${detail}`, resetsAtMs };
  return { exit: "infra", failure };
}
