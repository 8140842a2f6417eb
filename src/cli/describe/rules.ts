import type { RulesInForce } from "../../contract/answers.js";
import { type Rules, standardRules } from "../../contract/rules.js";
import { heads } from "../../text/heads.js";
import { phrases } from "../../text/phrases.js";
import { amendableWords, changeWords, standardRuleWords } from "../../text/rules.js";
import { facts, paragraphs } from "./layout.js";
import { table } from "./table.js";

export function describeRules(book: RulesInForce): string {
  const { rules, seasons, pendingAmendments, changelog } = book;
  return paragraphs(
    table(Object.keys(rules) as (keyof Rules)[], [
      { head: "Rule", cell: (key) => key },
      { head: "In force", cell: (key) => String(rules[key]), right: true },
      {
        head: "",
        cell: (key) => (rules[key] === standardRules[key] ? "" : standardRuleWords(key)),
      },
    ]),
    facts([
      ["Seasons", seasons.join(", ") || "none yet, so all play is pre-season"],
      ["Rules", amendableWords(book)],
      ...pendingAmendments.map((change): [string, string] => [heads.pendingAmendment, change]),
    ]),
    facts(changelog.map((entry) => [entry.date, phrases(changeWords(entry), entry.reason)])),
  );
}
