import lexicon from "../../../data/subjects.json" with { type: "json" };

const sensitive = new RegExp(`\\b(?:${lexicon.words.join("|")})\\b`, "g");

/** The words that make a market about death, violence or disaster. Empty means allowed. */
export function sensitiveWords(market: { question: string; tags: string[] }): string[] {
  return [...new Set([market.question, ...market.tags].join(" ").toLowerCase().match(sensitive))];
}
