import * as z from "zod";
import type { Market } from "../../contract/market.js";
import { oneLine } from "../../text/trim.js";
import { orNull } from "./wire.js";

export const eventTitleSchema = orNull(z.string().transform(oneLine).pipe(z.string().min(1).max(500)));

const versus = /\s(?:vs?\.?|versus|@)\s/i;
/** What divides a title such as `Counter-Strike: Owls vs. Foxes (BO3) - Spring Cup`. */
const titleBreak = /[:(|]|\s\p{Pd}\s/u;
/** Words that a title needs as a heading, and that do not tell one event from another. */
const headingWords = new Set(
  wordsOf(`the an of in on at by to for and or be is will who what which when how many much next
    v vs versus win winner champion more markets`),
);

/** The market, with its event's title before its question if the question does not name the event. */
export function withEventTitle(market: Market, title: string | null | undefined): Market {
  if (!title || market.eventTitle !== undefined || namesEvent(market.question, title)) return market;
  const separator = /[?!:]$/.test(title) ? " " : ": ";
  return { ...market, question: `${title}${separator}${market.question}`, eventTitle: title };
}

/** A match is named by its two sides, and any other event by every telling word of its title. */
function namesEvent(question: string, title: string): boolean {
  const name = title.split(titleBreak).find((part) => versus.test(part)) ?? title;
  const asked = new Set(wordsOf(question));
  return wordsOf(name).every((word) => asked.has(word) || headingWords.has(word));
}

/** In lower case, and without accents or a final s. */
function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/s$/, "")).filter(Boolean);
}
