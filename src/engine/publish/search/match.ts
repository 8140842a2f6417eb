import { excerptOf } from "../../../text/excerpt.js";
import { folded, indexOfWords } from "../../../text/words.js";

export interface Match {
  /** The place of the quoted text among those given. */
  position: number;
  excerpt: string;
}

/**
 * Null unless the texts have every word between them. It quotes the first that has the words as a phrase, and otherwise
 * the first that has the most of them.
 */
export function matchIn(texts: Iterable<{ text: string }>, words: string[]): Match | null {
  const phrase = words.join(" ");
  // The longest is the likeliest to be worth quoting.
  const distinct = [...new Set(words)].sort((left, right) => right.length - left.length);
  const missing = new Set(distinct);
  let best = { position: 0, text: "", found: [] as string[] };
  let position = 0;
  for (const { text } of texts) {
    const plain = folded(text);
    const found = distinct.filter((word) => indexOfWords(plain, word) >= 0);
    if (found.length === distinct.length && (words.length === 1 || hasPhrase(plain, phrase))) {
      return { position, excerpt: excerptOf(text, phrase) };
    }
    if (found.length > best.found.length) best = { position, text, found };
    for (const word of found) missing.delete(word);
    position += 1;
  }
  return missing.size > 0 ? null : { position: best.position, excerpt: excerptOf(best.text, best.found[0] ?? "") };
}

function hasPhrase(foldedText: string, phrase: string): boolean {
  return indexOfWords(foldedText.replace(/\s+/g, " "), phrase) >= 0;
}
