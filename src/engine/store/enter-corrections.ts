import { isSecondCorrection, secondCorrectionEntries } from "../../record/legacy/corrections.js";
import type { Store } from "./store.js";

export const lastUncorrectedFormat = 2;

/** Tells the public of the rules that change as a store of release 0.2.0 or earlier is upgraded, if it has played. */
export function enterCorrections({ ruleBooks, history, facts, outbox }: Store): void {
  if (!ruleBooks.inForce() || history.changes().some(isSecondCorrection)) return;
  const nowMs = facts.get("rehearsalClockMs") ?? Date.now();
  for (const params of secondCorrectionEntries()) history.logChange({ code: "rules_corrected", params }, nowMs);
  outbox.add("publish", null, nowMs);
}
