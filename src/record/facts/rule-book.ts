import { type RuleBook, rulesSchema } from "../../contract/rules.js";
import type { MethodologyJson } from "../schemas/governance.js";

type RuleBookJson = Pick<MethodologyJson, "rules" | "prompts" | "seasons">;

export function ruleBookJson({ rules, prompts, seasons }: RuleBook): RuleBookJson {
  return { rules, prompts: { round: prompts.round, sweep: prompts.sweep, high_stakes: prompts.highStakes }, seasons };
}

/** A rule that the JSON lacks gets its default, and an unknown one is dropped. */
export function ruleBookFrom({ rules, prompts, seasons }: RuleBookJson): RuleBook {
  return {
    rules: rulesSchema.strip().parse(rules),
    prompts: { round: prompts.round, sweep: prompts.sweep, highStakes: prompts.high_stakes },
    seasons,
  };
}
