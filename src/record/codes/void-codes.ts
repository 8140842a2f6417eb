// Why a round or a sweep is void, or stands again.

import type { Cause } from "../../contract/failure.js";
import type { RoundVoid, VoidCause } from "../../contract/records.js";
import { type CodedBy, worderOf } from "./code-table.js";

export type LostRun = { agent: string; name: string; cause: Cause; self_reported: boolean };

const causeWords: Record<Cause, (who: string) => string> = {
  sandbox: (who) => `The sandbox could not run ${who}`,
  login: (who) => `${who} could not sign in`,
  "usage-limit": (who) => `${who} reached a usage limit`,
  model: (who) => `The model of ${who} was not available`,
  "vendor-outage": (who) => `The service behind ${who} was not available`,
  venue: (who) => `The exchange could not serve ${who}`,
  engine: (who) => `The engine could not run ${who}`,
  operator: (who) => `The operator stopped ${who}`,
};

/** What the public is told of a cause. The words are fixed, because the evidence may hold what the public should not see. */
export function publicAccountOf(cause: Cause, who: string, isSelfReported: boolean = false): string {
  return causeWords[cause](who) + (isSelfReported ? ", by its own account" : "");
}

export function lostRunWords({ cause, name, self_reported }: LostRun): string {
  return `${publicAccountOf(cause, name, self_reported)}.`;
}

type Words = Pick<RoundVoid, "cause" | "reason" | "selfReportedBy">;

function because(cause: VoidCause, reason: string, selfReportedBy: string | null = null): Words {
  return { cause, reason, selfReportedBy };
}

export const voidCodes = {
  operator: ({ reason }: { reason: string }) => because("operator", reason),
  run_lost: (run: LostRun) => because(run.cause, lostRunWords(run), run.self_reported ? run.agent : null),
  engine_stopped: () => because("engine", "The engine stopped during the round."),
  engine_lost_files: () => because("engine", "The engine lost its files during the round."),
  market_cancelled: () => because("market", "The market was cancelled."),
  market_unresolved: ({ days }: { days: number }) =>
    because("market", `The market was unresolved ${days} days after its close.`),
  market_resolved_early: () => because("market", "The market had resolved before the round began."),
  result_corrected: () => because("market", "The exchange corrected the result that had voided it."),
};

export type CodedVoid = CodedBy<typeof voidCodes>;
export const wordedVoid = worderOf<Words, typeof voidCodes>(voidCodes);
