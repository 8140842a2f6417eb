// The subject filter. docs/contributing/subject-filter.md gives its rules and its measured rates.
import type { Market } from "../../contract/market.js";
import { mentions, patternOf, plainWords, wordsOf } from "./subject-lexicon.js";
import { isHeadline, withoutNames, withoutTitles } from "./subject-names.js";

type Subject = Pick<Market, "question" | "eventTitle" | "tags"> & Partial<Pick<Market, "category">>;

/** A clause that only dates the question does not give its setting: "Will Karsk fall before the World Cup?" */
const datingClause =
  /(?<=\w )\b(?:before|after|during|amid|despite|while|until|ahead of|as (?!an? |the )|by the (?:time|end of|start of))\b[^:?)]*/g;

const notVerbs = "name|and|for|the|van|von|have|get|over|under|above|below|with|from|than|near|before|after";
/** Sentences in which harm can be done, whatever their verb. Each captures the words that say what is done. */
const actions = [
  new RegExp(
    String.raw`(?:^name|\b(?:will|does|can) (?:name|the \w+)) (?:to |again |ever )?(?!(?:${notVerbs}) )([a-z]{3,}) (?:(?:on|at|into|over|out|up|down|after|back at) )?(?:an? |the )?name\b`,
    "g",
  ),
  /^will (?:the )?\w+ be ([a-z]{3,}ed|taken)(?=$| (?:by|again|before|this|tonight)\b)/g,
];

/**
 * The words for which a market is taken to be about death, violence or disaster. Empty means allowed.
 * The description is not read, because ordinary markets' rules say what happens on a death.
 */
export function sensitiveWords({ question, eventTitle, tags, category }: Subject): string[] {
  // An event's title is evidence, but never an excuse: "Freedonia vs. Sylvania" must not make an attack a sport.
  const readings = eventTitle ? [question, question.slice(eventTitle.length).replace(/^:? /, "")] : [question];
  const labels = plainWords(...[...tags, category ?? ""].map(withoutAccents));
  return [...new Set(readings.flatMap((reading) => wordsIn(withoutAccents(reading), labels)))];
}

function wordsIn(question: string, labels: string): string[] {
  const ownSetting = plainWords((isHeadline(question) ? question.toLowerCase() : question).replace(datingClause, ""));
  const setting = `${ownSetting} | ${labels}`;
  const said = literal(`${withoutTitles(question, setting)} | ${labels}`);
  const unnamed = literal(withoutNames(question));
  const harms = [...wordsOf("blows", unnamed), ...wordsOf("doubtful", unnamed)];
  const certain = [
    ...certainWords(said, setting),
    ...(mentions(unnamed, "targets", "perils") ? harms : []),
    ...(mentions(ownSetting, "sport", "works") ? [] : blowsAtNames(unnamed)),
  ];
  if (certain.length > 0 || mentions(setting, "works", "sport")) return certain;
  if (mentions(ownSetting, "speech", "contest", "civil")) return [];
  // A venue files a war under "oil prices" too, so such a label excuses only everyday words, and none on a front.
  if (mentions(labels, "speech", "contest", "civil") && !mentions(said, "fronts")) return wordsOf("blows", unnamed);
  const doubts = [...harms, ...wordsOf("blows", said), ...wordsOf("perils", unnamed), ...wordsOf("doubtful", labels)];
  return doubts.length > 0 ? doubts : unexplainedWords(unnamed, said);
}

function blowsAtNames(unnamed: string): string[] {
  return wordsOf("blows", (unnamed.match(/\b\w+(?= (?:on |the )?name\b)/g) ?? []).join(" | "));
}

/** Words that stop a market in any setting. */
function certainWords(said: string, setting: string): string[] {
  return [
    ...wordsOf("grave", said),
    ...(mentions(setting, "medicine") ? [] : wordsOf("diseases", said)),
    ...(mentions(said, "fronts") ? wordsOf("blows", said) : []),
    ...(mentions(said, "rulers") ? wordsOf("downfalls", said) : []),
  ];
}

/** Where there is room for harm, the filter fails closed: what is done must be known to be harmless. */
function unexplainedWords(unnamed: string, said: string): string[] {
  const unknownVerbs = actions
    .flatMap((action) => [...unnamed.matchAll(action)])
    .filter(([sentence]) => !mentions(sentence, "acts"))
    .map(([, verb = ""]) => verb);
  if (unknownVerbs.length > 0 || mentions(unnamed, "acts")) return unknownVerbs;
  return [...wordsOf("doubtful", said), ...wordsOf("targets", unnamed), ...wordsOf("fronts", said)];
}

function literal(text: string): string {
  return text.replace(patternOf("figures"), "|");
}

function withoutAccents(text: string): string {
  return text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "");
}
