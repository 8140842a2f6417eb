// The refusal of a name, id or date that does not exist, which offers the nearest that does.
import { distance } from "fastest-levenshtein";
import { Refusal } from "../contract/failure.js";
import { cleanLine } from "./clean.js";
import { maxShownChars, shown } from "./shown.js";
import { cutText } from "./trim.js";

/** A longer list of choices is not worth reading. */
const maxChoices = 12;
const maxQuestionChars = 60;

/** The first of the items that are least far away. */
function closest<Item>(items: readonly Item[], gapOf: (item: Item) => number): Item | undefined {
  const gaps = items.map(gapOf);
  return items[gaps.indexOf(gaps.reduce((least, gap) => Math.min(least, gap), Number.POSITIVE_INFINITY))];
}

function editsBetween(typed: string, known: string): number {
  // Twice what is shown has room for a whole condition id.
  return distance(typed.slice(0, 2 * maxShownChars).toLowerCase(), known.toLowerCase());
}

/** The known word that is fewest edits away, ignoring case. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  return closest(known, (each) => editsBetween(word, each));
}

/** Of two dates that are equally far away, the first listed. */
export function nearestDate(date: string, known: readonly string[]): string | undefined {
  return closest(known, (each) => Math.abs(Date.parse(each) - Date.parse(date)));
}

/** `There is no round 99. The nearest is 42.`, and then the hint. With no nearest, nothing of the kind exists yet. */
export function notFound(problem: string, near: string | number | null | undefined, hint: string = ""): Refusal {
  const offer = near === null || near === undefined ? "" : `The nearest is ${cleanLine(String(near))}.`;
  return new Refusal([problem, offer, hint].filter(Boolean).join(" "));
}

/** For a word from a set, such as a category. A small set is also listed. */
export function notAmong(
  problem: string,
  typed: string,
  known: readonly string[],
  near: string | undefined = nearest(typed, known),
): Refusal {
  const isListed = known.length > 0 && known.length <= maxChoices;
  return notFound(problem, near, isListed ? `Choose one of: ${known.map(cleanLine).join(", ")}.` : "");
}

/** Tables show names, so a name that only one contestant has works as well as a key, in any letter case. */
export function contestantNamed<Entry extends { key: string; name: string }>(
  typed: string,
  contestants: readonly Entry[],
  problem: string = `There is no contestant ${shown(typed)}.`,
): Entry {
  const folded = typed.trim().toLowerCase();
  const [named, ...namesakes] = contestants.filter(({ name }) => name.toLowerCase() === folded);
  const found =
    contestants.find(({ key }) => key === folded) ?? (namesakes.every(({ key }) => key === named?.key) && named);
  if (found) return found;
  const near = closest(contestants, ({ key, name }) => Math.min(editsBetween(folded, key), editsBetween(folded, name)));
  throw notAmong(problem, typed, [...new Set(contestants.map(({ key }) => key))], near?.key);
}

/** Offers a condition id for what looks like one, nothing for words, and otherwise a short id. */
export function marketNotFound(
  problem: string,
  typed: string,
  markets: readonly { id: string; conditionId: string; question: string }[],
  hint: string = "",
): Refusal {
  const ids = markets.map(({ id, conditionId }) => (/^0x/i.test(typed) ? conditionId : id));
  const near = looksLikeMarketId(typed) ? nearestMarketId(typed, ids) : undefined;
  return notFound(problem, near && withQuestion(near, markets[ids.indexOf(near)]?.question), hint);
}

/** The id that is nearest to a word has nothing to do with it. */
export function looksLikeMarketId(typed: string): boolean {
  return /\d/.test(typed) && !/\s/.test(typed.trim());
}

/** Neighbouring ids are unrelated markets, which only the question shows. */
export function withQuestion(id: string, question: string | undefined): string {
  return question ? `${id} (${cutText(cleanLine(question), maxQuestionChars)})` : id;
}

/** Of numbers that are equally many edits away, the closest in value. */
export function nearestMarketId(typed: string, ids: readonly string[]): string | undefined {
  return closest(ids, (id) => editsBetween(typed, id) - (1 / (2 + Math.abs(Number(id) - Number(typed))) || 0));
}
