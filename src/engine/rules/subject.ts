import lexicon from "../../../data/subjects.json" with { type: "json" };

/** Words that rule a market out, if the text also matches `needs` and matches nothing in `unless`. */
interface Group {
  words: RegExp;
  needs: RegExp | null;
  unless: RegExp[];
}

const settings: Record<string, string[]> = lexicon.settings;
const harmless = wholeWords(lexicon.harmless);
const quotesTitles = ["show", "speech"].map(setting);
const groups: Group[] = lexicon.groups.map(({ words, needs, unless }) => ({
  words: wholeWords(words),
  needs: needs === null ? null : setting(needs),
  unless: unless.map(setting),
}));

const quotation = /["“][^"“”]{1,100}["”]|(?<!\S)['‘].{1,100}?['’](?!\w)/g;

/**
 * The words that make a market about death, violence or disaster. Empty means allowed.
 * The description is not read, because ordinary markets' rules say what happens on a death.
 */
export function sensitiveWords({ question, tags }: { question: string; tags: string[] }): string[] {
  const whole = plainWords([question, ...tags]);
  const isIn = (pattern: RegExp): boolean => whole.search(pattern) >= 0;
  const unquoted = question.replace(quotation, " ");
  const text = unquoted !== question && quotesTitles.some(isIn) ? plainWords([unquoted, ...tags]) : whole;
  const telling = text.replace(harmless, "|");
  const found = groups.flatMap(({ words, needs, unless }) => {
    const matches = telling.match(words);
    return matches && (!needs || isIn(needs)) && !unless.some(isIn) ? matches : [];
  });
  return [...new Set(found)];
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
