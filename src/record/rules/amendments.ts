import type { Prompts, RuleBook, Rules } from "../../contract/rules.js";

/** How the proposed rule values and prompts differ from those in force, one phrase each. */
export function amendmentsBetween(inForce: RuleBook, proposed: RuleBook): string[] {
  const rules = (Object.keys(proposed.rules) as (keyof Rules)[])
    .filter((key) => inForce.rules[key] !== proposed.rules[key])
    .map((key) => `${key}: ${inForce.rules[key]} → ${proposed.rules[key]}`);
  const prompts = (Object.keys(proposed.prompts) as (keyof Prompts)[])
    .filter((key) => inForce.prompts[key] !== proposed.prompts[key])
    .map((key) => `the ${key} prompt is reworded`);
  return [...rules, ...prompts];
}

/** An amendment's entry in the changelog. `verify` looks for exactly this text. */
export function amendmentWords(amendments: string[]): string {
  return `${amendments.join("; ")}.`;
}
