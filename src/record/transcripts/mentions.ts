// Finds where a run's output speaks of one market. Agents write "Arsenal" far more often than a market's id.

import type { Market } from "../../contract/market.js";
import { folded, literalPattern, wordSet } from "../../text/words.js";
import type { TranscriptPart } from "./written-answer.js";

type Named = Pick<Market, "id" | "question" | "outcomes">;
type SpokenLine = Pick<TranscriptPart, "kind" | "text">;

export interface Mentions<Line> {
  /** In the transcript's order. */
  lines: Line[];
  /** The index of the one to read first: reasoning before research, and research before the answer. */
  best: number;
  /** Matches the id and the words that they were found by. */
  words: RegExp;
}

const emptyWords =
  wordSet(`the and for with from that this than not any all its his her their are was has have does will
  who what which when how many much more less most least over under above below between before after during into yes
  win wins beat end ends next first last other draw reach hit get out down off one two per`);
/** Words that are written as names, but name nothing alone. */
const weakNames =
  wordSet(`new city united real town club state league cup open game match day week january february march
  april may june july august september october november december jan feb mar apr jun jul aug sep oct nov dec utc`);
const minOrdinaryWords = 3;
/** Scripts that put no spaces between words, or join particles to them. */
const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;
const preference: SpokenLine["kind"][][] = [["thought", "text"], ["tool"], ["tool-result"]];

/** `markets` are all that the run was asked about. Lines of the kind `answer` are in their order. */
export function findMentions<Line extends SpokenLine>(lines: Line[], market: Named, markets: Named[]): Mentions<Line> {
  const answerLine = lines.filter(({ kind }) => kind === "answer")[markets.indexOf(market)];
  const own = wordsOf(market);
  const rivals = markets.filter(({ id }) => id !== market.id).map(wordsOf);
  const telling = tellingWords(own, rivals);
  const id = new RegExp(idSource(market.id), "iu");
  const ownPattern = patternOf([...own.values()]);
  const rivalPatterns = rivals
    .filter((words) => [...own.keys()].some((key) => words.has(key)))
    .map((words) => patternOf([...words.values()]));

  /** 0 if the line is not about the market, 1 if one word says that it is, and 2 if more does. */
  function strengthOf(text: string): number {
    if (id.test(text)) return 2;
    const foldedText = folded(text);
    const hits = keysIn(foldedText, ownPattern);
    if (hits.length < minOrdinaryWords && !hits.some((key) => telling.includes(key))) return 0;
    // "Manchester City" is not about Manchester United, if another market has both of its words.
    const fitsBetter = (theirs: string[]): boolean =>
      theirs.length > hits.length && hits.every((key) => theirs.includes(key));
    return rivalPatterns.some((pattern) => fitsBetter(keysIn(foldedText, pattern))) ? 0 : Math.min(2, hits.length);
  }

  const found = lines.flatMap((line) => {
    if (line.kind === "answer") return line === answerLine ? [{ line, rank: Number.MAX_SAFE_INTEGER }] : [];
    // The answer as it was written has every market's id, and its line in words stands for it.
    const strength = line.kind === "json" && answerLine ? 0 : strengthOf(line.text);
    const kindRank = preference.findIndex((kinds) => kinds.includes(line.kind));
    return strength === 0 ? [] : [{ line, rank: 2 * (kindRank < 0 ? preference.length : kindRank) - strength }];
  });
  const bestRank = found.reduce((least, { rank }) => Math.min(least, rank), Infinity);
  return {
    lines: found.map(({ line }) => line),
    best: Math.max(
      0,
      found.findIndex(({ rank }) => rank === bestRank),
    ),
    words: new RegExp(`${id.source}|${ownPattern.source}`, "giu"),
  };
}

/** The words of a market's question and outcomes as they are written there, by their folded spellings. */
function wordsOf({ question, outcomes }: Named): Map<string, string> {
  const segments = new Intl.Segmenter("en", { granularity: "word" }).segment([question, ...outcomes].join(" | "));
  const words = [...segments]
    .flatMap(({ segment, isWordLike }) => (isWordLike ? [segment.replace(/['’]s$/, "")] : []))
    .filter((word) => word.length >= (unspaced.test(word) ? 2 : 3) && !emptyWords.has(folded(word)));
  return new Map(words.map((word) => [folded(word), word]));
}

/** Those that suffice alone: the names that few other markets have, or else any name, or else any word. */
function tellingWords(own: Map<string, string>, rivals: Map<string, string>[]): string[] {
  const words = [...own].filter(([key]) => /^\p{L}/u.test(key) && !weakNames.has(key));
  const names = words.filter(([, word]) => !/^\p{Ll}/u.test(word));
  const isRare = ([key]: [string, string]): boolean =>
    rivals.filter((theirs) => theirs.has(key)).length <= Math.max(1, rivals.length / 5);
  return ([names.filter(isRare), names, words].find((each) => each.length > 0) ?? []).map(([key]) => key);
}

/** An id as a whole token, and no part of a figure. One of a digit or two is any small number, unless it is called an id. */
function idSource(id: string): string {
  const token = `(?<![\\p{L}\\p{N}_$]|\\d[.,:/-])${literalPattern(id)}(?![\\p{L}\\p{N}_%¢]|[.,:/-]\\d)`;
  return /^\d{1,2}$/.test(id) ? `(?<=(?:\\bmarkets?|\\bid|#)\\W{0,4})${token}|^${token}(?=\\s*[:|])` : token;
}

function patternOf(words: string[]): RegExp {
  const spellings = [...new Set(words.flatMap((word) => [word, folded(word)]))];
  const whole = spellings.filter((word) => !unspaced.test(word)).map(literalPattern);
  const sources = [
    `(?<![\\p{L}\\p{N}])(?:${whole.join("|") || "(?!)"})(?![\\p{L}\\p{N}])`,
    ...spellings.filter((word) => unspaced.test(word)).map(literalPattern),
  ];
  return new RegExp(sources.join("|"), "giu");
}

function keysIn(foldedText: string, pattern: RegExp): string[] {
  return [...new Set(foldedText.match(pattern))];
}
