import type { Agent, OfferedModel } from "../../../contract/agent.js";
import type { Contestant } from "../../../contract/contestant.js";
import { successorOf } from "../../config/roster.js";

/** A model and reasoning level for a new home, and where they came from. */
export interface ModelChoice {
  model: string;
  reasoning: string | null;
  modelSource: "catalogue" | "shipped";
  /** Why the catalogue was not used, or null if it was. */
  whyShipped: string | null;
}

/** The strongest model in the CLI's catalogue at its highest level, or else the contestant's own. */
export async function chooseModel(contestant: Contestant, agent: Agent, signal: AbortSignal): Promise<ModelChoice> {
  const catalogue = await agent.catalogue?.(signal);
  if (!catalogue?.ok) {
    const whyShipped = catalogue?.reason ?? `${contestant.cli} has no catalogue that Pitboss can read.`;
    return { model: contestant.model, reasoning: contestant.reasoning, modelSource: "shipped", whyShipped };
  }
  const { id, reasoningLevels } = catalogue.strongest;
  const reasoning = reasoningLevels.at(-1) ?? contestant.reasoning;
  return { model: id, reasoning, modelSource: "catalogue", whyShipped: null };
}

/** What the operator should know about a contestant's model and reasoning, or null if nothing stronger is known. */
export async function modelAdvice(contestant: Contestant, agent: Agent, signal: AbortSignal): Promise<string | null> {
  const { cli, key, model } = contestant;
  const toSet = (settings: string): string => `To change, set ${settings} under [contestants.${key}].`;
  const catalogue = await agent.catalogue?.(signal);
  if (!catalogue?.ok) {
    const successor = successorOf(contestant);
    const sentences = [
      catalogue && `Its models could not be listed. ${catalogue.reason}`,
      successor && `Pitboss now ships ${successor} in place of ${model}. ${toSet(`model = "${successor}"`)}`,
    ];
    return sentences.filter(Boolean).join(" ") || null;
  }
  const { strongest, configured } = catalogue;
  if (!configured)
    return `${cli} does not list ${model}. Its strongest is ${strongest.id}. ${toSet(settingsOf(strongest))}`;
  if (configured !== strongest) {
    return `${cli} offers a stronger model than ${model}: ${strongest.id}. ${toSet(settingsOf(strongest))}`;
  }
  const highest = configured.reasoningLevels.at(-1);
  if (!highest || highest === contestant.reasoning) return null;
  const finding = configured.reasoningLevels.includes(contestant.reasoning ?? "")
    ? `${cli} offers stronger reasoning than ${contestant.reasoning} for ${model}: ${highest}.`
    : `${cli} does not list ${contestant.reasoning} as a reasoning level of ${model}. Its highest is ${highest}.`;
  return `${finding} ${toSet(`reasoning = "${highest}"`)}`;
}

function settingsOf({ id, reasoningLevels }: OfferedModel): string {
  const highest = reasoningLevels.at(-1);
  return `model = "${id}"${highest ? ` and reasoning = "${highest}"` : ""}`;
}
