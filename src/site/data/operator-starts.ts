import { auditActions } from "../../record/ledger/subjects.js";
import type { PublicRecord } from "../../record/public-record.js";

const startActions = [auditActions.round, auditActions.summon, auditActions.highStakes, auditActions.sweep];

/** The `auditSubjects` of the plays that the operator started. They come from the audit log, which is in the ledger. */
export function operatorStartsOf({ audit }: PublicRecord): Set<string> {
  const subjects = new Set<string>();
  for (const { actor, action, subject } of audit) {
    if (actor === "operator" && startActions.includes(action)) subjects.add(subject);
    // A sweep that starts afresh is the schedule's, unless a later entry says otherwise.
    if (action === auditActions.restart) subjects.delete(subject);
  }
  return subjects;
}
