// A card's font has the Latin, Greek and Cyrillic scripts. It would draw any other character as a box.
import { cleanLine } from "../../text/clean.js";
import { shortened } from "../charts/fit-text.js";

export const drawableCharacter = /[ -~¡-¬®-ňŊ-žƠơƯưȘ-țΆΈ-ΊΌΎ-ΡΣ-ώЀ-џҐґẠ-ỹ–—‘’‚“”„•…€™−]/;

/** An emoji can go without changing what a text says. */
const emoji = /(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]|\u200d|\ufe0f/gu;

/** The text, cut to that width. If the font lacks one of its letters, `fallback` takes the place of it all. */
export function drawable(text: string, mostEms: number, fallback: string): string {
  const line = shortened(cleanLine(text.normalize().replace(emoji, " ")), mostEms);
  return line && [...line].every((character) => drawableCharacter.test(character)) ? line : fallback;
}

export function drawableName(name: string, key: string, mostEms: number): string {
  return drawable(name, mostEms, drawable(key, mostEms, "An agent"));
}
