// Tells the names and titles in a question from what it asks about them.
import { mentions, patternOf, plainWords } from "./subject-lexicon.js";

const quotation = /["“][^"“”]{1,100}["”]|(?<!\S)['‘].{1,100}?['’](?!\w)/g;
const word = String.raw`[A-Z][\w'’.!-]*`;
const smallWords = "(?:(?:of|the|a|an|and|in|on|to|for|from|with|at|by|&) ){0,2}";
const capitalisedRun = new RegExp(String.raw`\b${word}(?:[:,]? ${smallWords}${word}| \d+\b)*`, "g");
const longFirstName = new RegExp(`^(?=\\w+ \\S+ ${smallWords}[A-Z\\d])${capitalisedRun.source}`);
const opening = /^(?:will|does|do|did|can|could|is|are|who|which|what|when|how)\b/i;
const dates =
  /\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|may|june|july|august|september|october|november|december|christmas|easter)\b/gi;
/** What a real event does to a show, or how it is given as a cause: "Will Hurricane Ada delay the Oscars?" */
const disruption = /\b(?:delay|cancel|postpone|disrupt|halt|affect|force|because|due to|despite|amid)\b/i;
const namedStorm = /\b(?:Hurricane|Typhoon|Cyclone|Storm) [A-Z]/;
/** Real events have capitals too. */
const namedEvent =
  /\b(?:World War (?:III|3)|(?:War|Cease-?[Ff]ire|Truce|Law|Troops|Hostages|Outbreak|Pandemic|Virus|Flu|Eruption|Earthquake) [a-z])/;
const titleInHeadline = /^.{1,80}?(?= (?:win|top|gross|debut|sell|be nominated|opening weekend|box office)\b)/i;

/** Where every word is capitalised, capitals say nothing about names. */
export function isHeadline(question: string): boolean {
  return !/(?<![\w'’])(?!(?:the|and|for|from|with|before|after)\b)(?:[a-z]{3}|be\b|go\b)/.test(question);
}

/** The question in plain words, with "name" for each name that is not a date. */
export function withoutNames(question: string): string {
  const unquoted = question.replace(quotation, " Name ");
  if (isHeadline(unquoted)) return plainWords(unquoted);
  const uncapitalised = unquoted.replace(opening, lowerCase).replace(dates, lowerCase);
  return plainWords(uncapitalised.replace(capitalisedRun, "name"));
}

/** The question in plain words, with "name" for each title of a work and each name in a sport. */
export function withoutTitles(question: string, setting: string): string {
  const quotesAnything = mentions(setting, "works", "speech");
  const unquoted = question.replace(quotation, (quoted) =>
    quotesAnything || /^.[A-Z]/.test(quoted) ? " Name " : quoted,
  );
  const isStaged = mentions(setting, "works", "sport");
  if (disruption.test(unquoted)) return plainWords(unquoted);
  if (isHeadline(unquoted)) return plainWords(isStaged ? unquoted.replace(titleInHeadline, "Name") : unquoted);
  const unnamed = withoutNames(question);
  if (isStaged) return opensWithWork(unnamed) || !namedStorm.test(unquoted) ? unnamed : plainWords(unquoted);
  const isTitle =
    opensWithWork(unnamed) && !namedStorm.test(unquoted) && !namedEvent.test(unquoted) && !mentions(setting, "fronts");
  return plainWords(isTitle ? unquoted.replace(longFirstName, "Name") : unquoted);
}

/** True if the question opens with a name, and then with something that is said of works. */
function opensWithWork(unnamed: string): boolean {
  const predicate = /^(?:will |does |is )?name (?:to )?(.*)/.exec(unnamed)?.[1];
  return predicate?.search(patternOf("releases")) === 0;
}

function lowerCase(text: string): string {
  return text.toLowerCase();
}
