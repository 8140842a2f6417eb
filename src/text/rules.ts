import type { RulesInForce } from "../contract/operations.js";
import { methodologyVersion, type Rules, standardRules } from "../contract/rules.js";

/** Whether the rules can still be amended. */
export function amendableWords({ frozen }: RulesInForce): string {
  return frozen ? "frozen from Season 2" : "open to amendment until Season 2";
}

/** A rule's standard value: `100 in methodology 1.0`. */
export function standardRuleWords(name: keyof Rules): string {
  return `${standardRules[name]} in methodology ${methodologyVersion}`;
}
