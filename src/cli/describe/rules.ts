import type { RulesInForce } from "../../contract/operations.js";
import { methodologyVersion, type Rules, standardRules } from "../../contract/rules.js";
import { facts, paragraphs, phrases } from "./layout.js";
import { table } from "./table.js";

export function describeRules({ rules, seasons, frozen, pendingAmendments, changelog }: RulesInForce): string {
  return paragraphs(
    table(Object.keys(rules) as (keyof Rules)[], [
      { head: "Rule", cell: (key) => key },
      { head: "In force", cell: (key) => String(rules[key]), right: true },
      {
        head: "",
        cell: (key) =>
          rules[key] === standardRules[key] ? "" : `${standardRules[key]} in methodology ${methodologyVersion}`,
      },
    ]),
    facts([
      ["Seasons", seasons.join(", ") || "none yet, so all play is pre-season"],
      ["Amendments", frozen ? "refused: the rules are frozen from Season 2" : "allowed until Season 2"],
      ...pendingAmendments.map((change): [string, string] => ["Not in force", change]),
    ]),
    facts(changelog.map(({ date, change, reason }) => [date, phrases(change, reason)])),
  );
}
