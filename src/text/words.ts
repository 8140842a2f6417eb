// What `search` takes for a word. The index, the check of a hit and its excerpt all read text through this file.

import { memoized } from "../contract/memoized.js";
import { cleanText } from "./clean.js";

const plainAscii = /^[\n -~]*$/;
/** Capital Greek is written without its accents, so case cannot be ignored unless they are. Other scripts' marks are letters. */
const accents = /(?<=[\p{sc=Latin}\p{sc=Greek}])[\u0300-\u036f]+/gu;

/** Text in the one spelling in which two can be compared: without case, Latin or Greek accents, or typography. */
export function folded(text: string): string {
  if (plainAscii.test(text)) return text.toLowerCase();
  // By way of capitals, ß becomes ss, and ı becomes i.
  return cleanText(text)
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replaceAll("™", " ")
    .normalize("NFKD")
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replace(accents, "")
    .replaceAll("ς", "σ")
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[‐-―−]/g, "-")
    .normalize("NFC");
}

/** Scripts that put no space between words, or, in Korean, before a particle. A match there may start at any letter. */
const unspacedScripts = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"];
const unspaced = `[${unspacedScripts.map((script) => `\\p{sc=${script}}`).join("")}ー]`;
const spacedLetter = `(?!${unspaced})[\\p{L}\\p{N}]`;
/** A word of a spaced script, or one letter of another with its marks, or an emoji. */
const unitSource = `${spacedLetter}(?:${spacedLetter}|\\p{M})*|[\\p{L}\\p{N}]\\p{M}*|\\p{Extended_Pictographic}|\\p{Regional_Indicator}{2}`;
const asciiUnits = /[a-z0-9]+/g;
/** Made on first use, because their classes would slow the console's start. */
const patterns = memoized(() => ({
  units: new RegExp(unitSource, "gu"),
  endsInSpacedWord: new RegExp(`${spacedLetter}\\p{M}*$`, "u"),
  startsSpacedWord: new RegExp(`^${spacedLetter}`, "u"),
}));

function unitsIn(foldedText: string): string[] {
  return foldedText.match(plainAscii.test(foldedText) ? asciiUnits : patterns().units) ?? [];
}

/** The words of what was typed, folded. Punctuation counts inside a word, as in `sealed.json`, but not around it. */
export function wordsOf(typed: string): string[] {
  return folded(typed)
    .split(/\s+/)
    .flatMap((chunk) => {
      const found = unitsIn(chunk);
      const [first, last] = [found[0], found.at(-1)];
      return first && last ? chunk.slice(chunk.indexOf(first), chunk.lastIndexOf(last) + last.length) : [];
    });
}

/** Encoded data would otherwise fill the index. */
const maxTokenChars = 24;

/**
 * What the index keeps of a text: each unit, and each pair of units with no space between them. A text that holds a
 * word has all of that word's tokens, and the pairs keep the reverse nearly true for addresses and unspaced scripts.
 */
export function tokensOf(texts: Iterable<string>): Set<string> {
  const chunks = new Set<string>();
  for (const text of texts) for (const chunk of folded(text).split(/\s+/)) chunks.add(chunk);
  const tokens = new Set<string>();
  for (const chunk of chunks) {
    let previous = "";
    for (const unit of unitsIn(chunk)) {
      const token = unit.length > maxTokenChars ? [...unit].slice(0, maxTokenChars).join("") : unit;
      tokens.add(token);
      if (previous) tokens.add(`${previous}·${token}`);
      previous = token;
    }
  }
  return tokens;
}

/** Enough to reach back over a letter's marks. */
const edgeChars = 16;

/** Where a folded text first has those folded words, with neither end inside a longer word; or -1. */
export function indexOfWords(text: string, words: string): number {
  const { startsSpacedWord, endsInSpacedWord } = patterns();
  const [hasOpenStart, hasOpenEnd] = [!startsSpacedWord.test(words), !endsInSpacedWord.test(words)];
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
    const after = text.slice(at + words.length, at + words.length + 2);
    if (/^\p{M}/u.test(after) || (!hasOpenEnd && startsSpacedWord.test(after))) continue;
    if (hasOpenStart || !endsInSpacedWord.test(text.slice(Math.max(0, at - edgeChars), at))) return at;
  }
  return -1;
}

/** Where a line with single spaces first has those folded words, as a place in the line itself; or -1. */
export function placeOfWords(line: string, words: string): number {
  if (plainAscii.test(line)) return indexOfWords(line.toLowerCase(), words);
  const foldedIndex = indexOfWords(foldedLine(line), words);
  return foldedIndex < 0 ? -1 : unfoldedLength(line, foldedIndex);
}

/** Each way in which a text spells those folded words, such as `Özil` for `ozil`. */
export function spellingsIn(text: string, words: string[]): string[] {
  const spellings = [...new Set(text.split(/\s+/))].flatMap((chunk) => {
    const foldedChunk = foldedLine(chunk);
    return words.flatMap((word) => {
      const at = indexOfWords(foldedChunk, word);
      if (at < 0) return [];
      const end = unfoldedLength(chunk, at + word.length);
      return chunk.slice(unfoldedLength(chunk, at), end + chunk.slice(end).search(/\P{M}|$/u));
    });
  });
  return [...new Set(spellings)].filter(Boolean);
}

function foldedLine(line: string): string {
  return folded(line).replace(/\s+/g, " ");
}

/** The length of the shortest start of a line that folds to that many characters. Folding can change a length. */
function unfoldedLength(line: string, foldedLength: number): number {
  const isShort = (length: number): boolean => foldedLine(line.slice(0, length)).length < foldedLength;
  // The answer is nearly always close to the folded length, so the bisection's bounds are widened from there.
  let [low, high] = [foldedLength - 1, foldedLength];
  for (let step = 1; low >= 0 && !isShort(low); step *= 2) [low, high] = [Math.max(-1, low - step), low];
  for (let step = 1; high < line.length && isShort(high); step *= 2) [low, high] = [high, high + step];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (isShort(middle)) low = middle;
    else high = middle;
  }
  return Math.min(high, line.length);
}

/** Each of the words that are listed, with spaces or line breaks between them. */
export function wordSet(listed: string): Set<string> {
  return new Set(listed.split(/\s+/));
}

/** The source of a regular expression that matches just this text. */
export function literalPattern(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}
