import { readFileSync } from "node:fs";
import type { Prompts } from "../../../contract/rules.js";
import { packagePath } from "../../base/installation.js";

export function readShippedPrompts(): Prompts {
  const read = (name: string): string => readFileSync(packagePath(`data/prompts/${name}.txt`), "utf8");
  return { round: read("round"), sweep: read("sweep"), highStakes: read("high-stakes").trim() };
}
