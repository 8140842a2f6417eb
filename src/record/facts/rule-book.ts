import type { Rules } from "../../contract/rules.js";
import { rulesSchema } from "../../contract/rules.js";
import type { Codec } from "../encoding/encoder.js";
import { list, of, plain, since } from "../encoding/encoder.js";
import { object } from "../encoding/object.js";
import { date, text } from "../encoding/values.js";
import { currentFormat, formats } from "../formats.js";
import { releasedRules } from "../legacy/released-keys.js";
import { fact, viewOf } from "./table.js";

type RuleValues = Record<string, number | boolean>;

const ruleMembers = Object.entries(rulesSchema.shape).map(([rule, schema]) => {
  const firstFormat = formats.find((format) => releasedRules[format]?.includes(rule)) ?? currentFormat;
  const value = of(plain<number | boolean>(schema), (rules: Rules) => rules[rule as keyof Rules]);
  return [rule, since(firstFormat, value)] as const;
});

/** A rule that the JSON lacks is read as its default, and an unknown one is dropped. */
const rules = {
  ...object<Rules>()(Object.fromEntries(ruleMembers)),
  read: (json) => rulesSchema.strip().parse(json),
} as Codec<Rules, RuleValues>;

const prompts = viewOf({
  round: fact("round", text),
  sweep: fact("sweep", text),
  highStakes: fact("high_stakes", text),
});

export const ruleBookFacts = {
  rules: fact("rules", rules),
  prompts: fact("prompts", prompts),
  seasons: fact("seasons", list(date, 1000)),
};

export const publishedRuleBook = viewOf(ruleBookFacts);
