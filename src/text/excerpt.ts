import { cleanLine } from "./clean.js";
import { cutText } from "./trim.js";
import { placeOfWords } from "./words.js";

/** Few, so that the match is still on screen where a narrow column cuts the excerpt. */
const leadChars = 24;
const excerptChars = 160;

/** One clean line of a text, about the place where it has those folded words. */
export function excerptOf(text: string, words: string): string {
  const line = cleanLine(text);
  const at = placeOfWords(line, words);
  const start = at <= leadChars ? 0 : startBefore(line, at);
  const kept = cutText(line.slice(start), excerptChars);
  return `${start > 0 ? "…" : ""}${kept.trimEnd()}${start + kept.length < line.length ? "…" : ""}`;
}

/** At a word if one starts in reach, and never within a letter. */
function startBefore(line: string, at: number): number {
  const lead = line.slice(at - leadChars, at);
  const space = lead.indexOf(" ");
  const skipped = space >= 0 && space < lead.length - 1 ? space + 1 : lead.search(/[^\p{M}\p{Cs}]|$/u);
  return at - leadChars + skipped;
}
