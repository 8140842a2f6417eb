import { distance } from "fastest-levenshtein";
import { maxShownChars } from "./shown.js";

/** The known word that is fewest edits away, ignoring case. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = word.slice(0, maxShownChars).toLowerCase();
  return known.toSorted((a, b) => distance(typed, a.toLowerCase()) - distance(typed, b.toLowerCase()))[0];
}
