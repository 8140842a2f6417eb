import type { Standings } from "../contract/standings.js";
import { listWords } from "./format.js";

/** `formerly Ann and Anna`, or nothing. */
export function formerlyWords(formerNames: readonly string[]): string {
  return formerNames.length > 0 ? `formerly ${listWords(formerNames)}` : "";
}

/** A sentence for each contestant whose name has changed. */
export function renamedWords({ renamed }: Standings): string {
  return renamed.map(({ name, formerNames }) => `${name} was ${formerlyWords(formerNames)}.`).join(" ");
}
