import type { Actions, Reports } from "../../../contract/operations.js";
import type { Round, Sweep, SweepPart } from "../../../contract/records.js";
import type { RoundAccount } from "../../../contract/void-accounts.js";
import { partWords } from "../../../record/codes/play-incidents.js";
import { wordedVoid } from "../../../record/codes/void-codes.js";
import { auditActions, auditSubjects, incidentSubjects } from "../../../record/ledger/subjects.js";
import { voidRound } from "../../play/round/voids.js";
import type { ServiceContext } from "../../play/service-context.js";
import type { EngineContext } from "../../store/commit.js";
import { reportIncident } from "../../store/report-incidents.js";
import { requestPublication } from "../../store/request-publication.js";
import { checkedReason } from "./record-actions.js";
import { checkedPart } from "./sweep-parts.js";
import { checkedRound } from "./void-previews.js";

type VoidActions = Pick<Actions, "voidRound" | "unvoidRound" | "voidSweep" | "unvoidSweep">;

/** The operator's voids and their reversals. Each is one commit, with a public incident and a line in the audit log. */
export function voidActions(
  context: ServiceContext,
  reports: Pick<Reports, "previewVoid" | "previewSweepVoid">,
): VoidActions {
  const { store } = context;

  async function changeRound(roundId: number, text: string, reverse: boolean): Promise<Round> {
    const reason = checkedReason(text);
    const { accountParams: account } = await reports.previewVoid({ roundId, reverse });
    // The round may have changed while the preview was worked out.
    checkedRound(store, roundId, reverse);
    if (reverse) reverseRoundVoid(context, roundId, reason, account);
    else voidRound(context, roundId, { code: "operator", params: { reason }, account });
    return store.rounds.get(roundId);
  }

  async function changeSweep(
    { reason: text, ...asked }: SweepPart & { reason: string },
    reverse: boolean,
  ): Promise<Sweep> {
    const reason = checkedReason(text);
    const { accountParams: account } = await reports.previewSweepVoid({ ...asked, reverse });
    const { part, named } = checkedPart(store.sweeps.get(asked.date), asked, reverse);
    context.commit(() => {
      store.sweeps.addVoid(
        part,
        { ...wordedVoid({ code: "operator", params: { reason } }), atMs: context.clock.nowMs() },
        reverse,
      );
      context.audit(
        "operator",
        reverse ? auditActions.unvoid : auditActions.void,
        partWords(named).replace(/^the /, ""),
        reason,
      );
      reportIncident(context, incidentSubjects.sweep(part.date), {
        code: reverse ? "sweep_void_reversed" : "sweep_voided_by_operator",
        params: { ...named, reason, ...account },
      });
      requestPublication(context);
    });
    return store.sweeps.get(part.date);
  }

  return {
    voidRound: ({ roundId, reason }) => changeRound(roundId, reason, false),
    unvoidRound: ({ roundId, reason }) => changeRound(roundId, reason, true),
    voidSweep: (request) => changeSweep(request, false),
    unvoidSweep: (request) => changeSweep(request, true),
  };
}

function reverseRoundVoid(context: EngineContext, roundId: number, reason: string, account: RoundAccount): void {
  context.commit(() => {
    context.store.rounds.reverseVoid(
      roundId,
      wordedVoid({ code: "operator", params: { reason } }),
      context.clock.nowMs(),
    );
    context.audit("operator", auditActions.unvoid, auditSubjects.round(roundId), reason);
    reportIncident(context, incidentSubjects.round(roundId), {
      code: "round_void_reversed",
      params: { round_id: roundId, reason, ...account },
      roundId,
    });
    requestPublication(context);
  });
}
