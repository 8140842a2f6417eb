import { oneLine } from "../../text/trim.js";

/** Finds an outcome as the prompt showed it, ignoring case. Gives -1 if there is none. */
export function outcomeIndexOf(outcomes: string[], label: string): number {
  const wanted = oneLine(label).toLowerCase();
  return outcomes.findIndex((outcome) => oneLine(outcome).toLowerCase() === wanted);
}
