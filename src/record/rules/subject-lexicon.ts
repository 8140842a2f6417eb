import lexicon from "../../../data/subjects.json" with { type: "json" };

/** docs/contributing/subject-filter.md says what each list holds. */
export type WordList = keyof typeof lexicon;

const patterns = new Map<WordList, RegExp>();

/** Matches a list's entries as whole words of `plainWords`. It is built at first use, which keeps start-up quick. */
export function patternOf(list: WordList): RegExp {
  let pattern = patterns.get(list);
  if (!pattern) {
    const entries = lexicon[list].join("|").replaceAll(", ", "|");
    pattern = new RegExp(`\\b(?:${entries.replace(/([a-z])\*/g, withEndings)})\\b`, "g");
    patterns.set(list, pattern);
  }
  return pattern;
}

function withEndings(_starred: string, lastLetter: string): string {
  return lastLetter === "e" ? "(?:e[sd]?|ing)" : `${lastLetter}(?:e?s|${lastLetter}?(?:ed|ing))?`;
}

export function wordsOf(list: WordList, text: string): string[] {
  return text.match(patternOf(list)) ?? [];
}

export function mentions(text: string, ...lists: WordList[]): boolean {
  return lists.some((list) => text.search(patternOf(list)) >= 0);
}

/** Lower case, without punctuation. A bar keeps a phrase from running across two texts. */
export function plainWords(...texts: string[]): string {
  const spelt = texts.map((text) => text.toLowerCase().replace(/[%$€£]/g, " money "));
  return spelt.map((text) => text.replace(/[^a-z\d]+/g, " ").trim()).join(" | ");
}
