import type { Failure } from "../../../contract/failure.js";
import { failureOf } from "../../../contract/failure.js";
import type { Round, Run } from "../../../contract/records.js";
import type { RoundAccount } from "../../../contract/void-accounts.js";
import type { CodedIncident } from "../../../record/codes/incident-codes.js";
import type { CodedVoid } from "../../../record/codes/void-codes.js";
import { wordedVoid } from "../../../record/codes/void-codes.js";
import { auditActions, auditSubjects, incidentSubjects } from "../../../record/ledger/subjects.js";
import { voidStreakOf } from "../../../record/rules/void-wait.js";
import { resourceLines } from "../../../text/resources.js";
import type { EngineContext } from "../../store/commit.js";
import { closeIncident, evidenceOf, openIncident, reportIncident } from "../../store/report-incidents.js";
import { requestPublication } from "../../store/request-publication.js";
import { requestStamps } from "../outbox/stamp-requests.js";
import type { ServiceContext } from "../service-context.js";

const worryingStreak = 3;

type Grounds = CodedVoid & {
  evidence?: string;
  /** Set if the void is the operator's choice. */
  account?: RoundAccount;
};

/** Voids a round for everyone, and stops its agents. A round that is already void keeps its first cause. */
export function voidRound(context: ServiceContext, roundId: number, grounds: Grounds): void {
  const { store } = context;
  if (store.rounds.get(roundId).void) return;
  const voided = wordedVoid(grounds);
  const { cause, reason } = voided;
  const { code, params, account, evidence = null } = grounds;
  const incident: CodedIncident = account
    ? { code: "round_voided_by_operator", params: { round_id: roundId, reason, ...account } }
    : { code: "round_void", params: { round_id: roundId, void_code: code, void_params: params } };
  context.commit(() => {
    store.rounds.addVoid(roundId, { ...voided, atMs: context.clock.nowMs() });
    context.audit(
      cause === "operator" ? "operator" : "engine",
      auditActions.void,
      auditSubjects.round(roundId),
      reason,
    );
    reportIncident(context, incidentSubjects.round(roundId), { ...incident, evidence, roundId });
    requestPublication(context, cause === "operator" ? "urgent" : "round");
    context.afterCommit(() => context.plays.halt(roundId));
  });
}

/** The evidence covers every run in progress, since one may have caused another's failure. */
export function voidForFailure(
  context: ServiceContext,
  roundId: number,
  { agent, name }: Pick<Run, "agent" | "name">,
  failure: Failure,
  isSelfReported: boolean = false,
): void {
  const params = { agent, name, cause: failure.cause, self_reported: isSelfReported };
  const evidence = [evidenceOf(failure), ...resourceLines(context.live.runs(), [{ agent, failure }])].join("\n");
  voidRound(context, roundId, { code: "run_lost", params, evidence });
}

/** A failure that the self-check cannot see would otherwise void every round with no incident left open. */
export function watchVoidStreak(context: EngineContext): void {
  const { failures } = voidStreakOf(context.store.rounds.voidedSinceLastSuccess());
  if (failures < worryingStreak) {
    closeIncident(context, "void-streak");
    return;
  }
  const lastVoid = context.store.rounds.newest(2 * worryingStreak).find((round) => round.void)?.void;
  openIncident(context, "void-streak", {
    code: "void_streak",
    params: { cause: lastVoid?.cause ?? "engine" },
    evidence: `${failures} in a row. The last: ${lastVoid?.reason ?? "see `pitboss rounds`."}`,
  });
}

/** Ends the rounds that the store has as running and no process runs. */
export function voidInterruptedRounds(context: ServiceContext): void {
  const { store, plays } = context;
  const interrupted = store.rounds.unendedIds().filter((roundId) => !plays.has(roundId));
  for (const roundId of interrupted) context.commit(() => endInterrupted(context, store.rounds.get(roundId)));
}

function endInterrupted(context: ServiceContext, round: Round): void {
  const { store } = context;
  const grounds = { code: "engine_stopped", params: {} } as const;
  const { reason } = wordedVoid(grounds);
  voidRound(context, round.id, grounds);
  for (const { runId, bet } of round.entries.filter((entry) => entry.exitReason === null)) {
    store.runs.endAsStored(runId, bet ? "done" : "infra", failureOf(reason, "engine"));
  }
  store.rounds.end(round.id, Math.max(context.clock.nowMs(), round.startedAtMs));
  requestPublication(context, "round");
  requestStamps(context);
}
