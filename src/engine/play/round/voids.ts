import type { Failure } from "../../../contract/failure.js";
import { failureOf } from "../../../contract/failure.js";
import type { Round, VoidCause } from "../../../contract/records.js";
import { auditActions, auditSubjects, incidentSubjects } from "../../../record/ledger/subjects.js";
import { voidStreakOf } from "../../../record/rules/void-wait.js";
import { resourceLines } from "../../../text/resources.js";
import type { EngineContext } from "../../store/commit.js";
import {
  closeIncident,
  evidenceOf,
  openIncident,
  publicAccountOf,
  reportIncident,
} from "../../store/report-incidents.js";
import { requestPublication } from "../../store/request-publication.js";
import { requestStamps } from "../outbox/stamp-requests.js";
import type { ServiceContext } from "../service-context.js";

const worryingStreak = 3;

interface Grounds {
  cause: VoidCause;
  /** Public, as is `account`, which says what a known result means for the agents. */
  reason: string;
  account?: string | null;
  evidence?: string;
  selfReportedBy?: string | null;
}

/** Voids a round for everyone, and stops its agents. A round that is already void keeps its first cause. */
export function voidRound(
  context: ServiceContext,
  roundId: number,
  { cause, reason, account = null, evidence, selfReportedBy = null }: Grounds,
): void {
  const { store } = context;
  if (store.rounds.get(roundId).void) return;
  context.commit(() => {
    store.rounds.addVoid(roundId, { cause, reason, atMs: context.clock.nowMs(), selfReportedBy });
    context.audit(
      cause === "operator" ? "operator" : "engine",
      auditActions.void,
      auditSubjects.round(roundId),
      reason,
    );
    reportIncident(context, incidentSubjects.round(roundId), {
      cause,
      title: `Round ${roundId} is void`,
      what: withAccount(reason, account),
      fix: selfReportedBy
        ? "The round is void for every agent. For its place in the betting table, this one counts as not having bet."
        : "The round is void for every agent, and counts in no table.",
      evidence: evidence ?? null,
      roundId,
    });
    requestPublication(context, cause === "operator" ? "urgent" : "round");
    context.afterCommit(() => context.plays.halt(roundId));
  });
}

export function withAccount(reason: string, account: string | null): string {
  return account ? `${reason} (${account})` : reason;
}

/** The evidence covers every run in progress, since one may have caused another's failure. */
export function voidForFailure(
  context: ServiceContext,
  roundId: number,
  who: string,
  failure: Failure,
  selfReportedBy: string | null = null,
): void {
  const reason = `${publicAccountOf(failure.cause, who, selfReportedBy !== null)}.`;
  const evidence = [evidenceOf(failure), ...resourceLines(context.live.runs())].join("\n");
  voidRound(context, roundId, { cause: failure.cause, reason, evidence, selfReportedBy });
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
    cause: lastVoid?.cause ?? "engine",
    title: "Rounds keep being voided",
    what: "Infrastructure has voided several rounds in a row.",
    fix: "New rounds wait ever longer, until one succeeds.",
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
  const reason = "The engine stopped during the round.";
  voidRound(context, round.id, { cause: "engine", reason });
  for (const { runId, bet } of round.entries.filter((entry) => entry.exitReason === null)) {
    store.runs.endAsStored(runId, bet ? "done" : "infra", failureOf(reason, "engine"));
  }
  store.rounds.end(round.id, Math.max(context.clock.nowMs(), round.startedAtMs));
  requestPublication(context, "round");
  requestStamps(context);
}
