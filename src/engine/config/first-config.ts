import { readFileSync } from "node:fs";
import { modelSourceWords } from "../../text/status.js";
import { packagePath } from "../base/installation.js";

interface WrittenModel {
  key: string;
  model: string;
  reasoning: string | null;
  modelSource: "catalogue" | "shipped";
}

/** The commented `pitboss.toml` of a new home, with each contestant's model and reasoning written out. */
export function firstConfig(models: WrittenModel[]): string {
  const template = readFileSync(packagePath("data/pitboss.toml"), "utf8");
  return template.replace(/^\[contestants\.(\w+)\]\ncli = .*\n/gm, (head, key: string) => {
    const chosen = models.find((entry) => entry.key === key);
    if (!chosen) return head;
    const model = `model = ${JSON.stringify(chosen.model)}    # ${modelSourceWords[chosen.modelSource]}\n`;
    return head + model + (chosen.reasoning ? `reasoning = ${JSON.stringify(chosen.reasoning)}\n` : "");
  });
}
