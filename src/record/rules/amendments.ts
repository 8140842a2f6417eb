import type { Prompts, RuleBook, Rules } from "../../contract/rules.js";

export type Amendment = {
  rules: { rule: string; from: number | boolean; to: number | boolean }[];
  reworded_prompts: string[];
};

/** How the proposed rule values and prompts differ from those in force. */
export function amendmentOf(inForce: RuleBook, proposed: RuleBook): Amendment {
  const rules = (Object.keys(proposed.rules) as (keyof Rules)[])
    .map((rule) => ({ rule, from: inForce.rules[rule], to: proposed.rules[rule] }))
    .filter(({ from, to }) => from !== to);
  const prompts = Object.keys(proposed.prompts) as (keyof Prompts)[];
  return { rules, reworded_prompts: prompts.filter((key) => inForce.prompts[key] !== proposed.prompts[key]) };
}

/** The same, in one phrase each. */
export function amendmentsBetween(inForce: RuleBook, proposed: RuleBook): string[] {
  return phrasesOf(amendmentOf(inForce, proposed));
}

/** An amendment's entry in the changelog. `verify` looks for exactly this text where the entry has no code. */
export function amendmentWords(amendment: Amendment): string {
  return `${phrasesOf(amendment).join("; ")}.`;
}

function phrasesOf({ rules, reworded_prompts }: Amendment): string[] {
  return [
    ...rules.map(({ rule, from, to }) => `${rule}: ${from} → ${to}`),
    ...reworded_prompts.map((key) => `the ${key} prompt is reworded`),
  ];
}
