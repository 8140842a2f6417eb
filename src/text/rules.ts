import type { RulesInForce } from "../contract/answers.js";
import type { ChangelogEntry } from "../contract/records.js";
import { methodologyVersion, type Rules, standardRules } from "../contract/rules.js";

/** Whether the rules can still be amended. */
export function amendableWords({ frozen }: RulesInForce): string {
  return frozen ? "frozen from Season 2" : "open to amendment until Season 2";
}

/** How the note on one of `pendingAmendments` begins, if `amend` would not adopt it. */
export const changeNotes = { ignored: "ignored: ", unrecorded: "not recorded yet: " };

/** Whether `amend` would adopt that one of `pendingAmendments`. */
export function awaitsAmend(change: string): boolean {
  return !Object.values(changeNotes).some((note) => change.includes(` (${note}`));
}

export function pendingChangeTitle(change: string): string {
  if (awaitsAmend(change)) return "A rule change awaits `pitboss amend`";
  const isIgnored = change.includes(` (${changeNotes.ignored}`);
  return isIgnored ? "A change in pitboss.toml is ignored" : "A change of seasons awaits the engine";
}

/** A rule's standard value: `100 in methodology 1.0`. */
export function standardRuleWords(name: keyof Rules): string {
  return `${standardRules[name]} in methodology ${methodologyVersion}`;
}

/** The methodology's own entries are marked, so that they do not pass for this home's. */
export function changeWords({ change, source }: ChangelogEntry): string {
  return source === "methodology" ? `Methodology ${methodologyVersion}: ${change}` : change;
}
