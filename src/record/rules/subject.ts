import lexicon from "../../../data/subjects.json" with { type: "json" };
import type { Market } from "../../contract/market.js";
import { withoutQuotations, withoutUnquotedTitles } from "./titles.js";

/** Words that rule a market out, if the text also matches `needs` and matches nothing in `unless`. */
interface Group {
  words: RegExp;
  needs: RegExp | null;
  unless: RegExp[];
}

const settings: Record<string, string[]> = lexicon.settings;
const harmless = wholeWords(lexicon.harmless);
const quotesTitles = ["show", "speech"].map(setting);
const namesWorks = ["show", "honours"].map(setting);
const groups: Group[] = lexicon.groups.map(({ words, needs, unless }) => ({
  words: wholeWords(words),
  needs: needs === null ? null : setting(needs),
  unless: unless.map(setting),
}));

/**
 * The words that make a market about death, violence or disaster. Empty means allowed.
 * The description is not read, because ordinary markets' rules say what happens on a death.
 */
export function sensitiveWords({
  question,
  eventTitle,
  tags,
}: Pick<Market, "question" | "eventTitle" | "tags">): string[] {
  // An event's title is evidence, but never an excuse: "Freedonia vs. Sylvania" must not make an attack a sport.
  const readings = eventTitle ? [question, question.slice(eventTitle.length).replace(/^:? /, "")] : [question];
  return [...new Set(readings.flatMap((reading) => wordsIn(reading, tags)))];
}

function wordsIn(question: string, tags: string[]): string[] {
  const whole = plainWords([question, ...tags]);
  const isIn = (pattern: RegExp): boolean => whole.search(pattern) >= 0;
  const unquoted = withoutQuotations(question);
  let said = unquoted !== question && quotesTitles.some(isIn) ? unquoted : question;
  if (namesWorks.some(isIn)) said = withoutUnquotedTitles(said);
  const text = said === question ? whole : plainWords([said, ...tags]);
  const telling = text.replace(harmless, "|");
  return groups.flatMap(({ words, needs, unless }) => {
    const matches = telling.match(words);
    return matches && (!needs || isIn(needs)) && !unless.some(isIn) ? matches : [];
  });
}

/** Lower case, without accents or punctuation. A bar keeps a phrase from running across two texts. */
function plainWords(texts: string[]): string {
  const bare = texts.map((text) => text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, ""));
  return bare.map((text) => text.toLowerCase().replace(/[^a-z\d]+/g, " ")).join(" | ");
}

function setting(name: string): RegExp {
  const phrases = settings[name];
  if (!phrases) throw new Error(`data/subjects.json has no setting called "${name}"`);
  return wholeWords(phrases);
}

function wholeWords(phrases: string[]): RegExp {
  return new RegExp(`\\b(?:${phrases.join("|")})\\b`, "g");
}
