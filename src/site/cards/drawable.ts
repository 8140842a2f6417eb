// A card's font has the Latin, Greek and Cyrillic scripts. It would draw any other character as a box.
import { cleanLine } from "../../text/clean.js";
import { emsOf, shortened } from "../charts/fit-text.js";

export const drawableCharacter = /[ -~¡-¬®-ňŊ-žƠơƯưȘ-țƏəΆΈ-ΊΌΎ-ΡΣ-ώЀ-џҐґẠ-ỹ–—‘’‚“”„•…€₹₺₿™−]/;

const keptEndChars = 5;

/** An emoji can go without changing what a text says. */
const emoji = /(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]|\u200d|\ufe0f/gu;

const signs: Record<string, string> = { "≥": ">=", "≤": "<=", "→": "->", "≈": "~" };

/** The text, cut to that width. If the font lacks one of its letters, `fallback` takes the place of it all. */
export function drawable(text: string, mostEms: number, fallback: string): string {
  const line = shortened(
    cleanLine(
      text
        .normalize()
        .replace(emoji, " ")
        .replace(/[≥≤→≈]/g, (sign) => signs[sign] ?? sign),
    ),
    mostEms,
  );
  return line && [...line].every((character) => drawableCharacter.test(character)) ? line : fallback;
}

/** Names often differ only at their ends, so a long one loses its middle. */
export function drawableName(name: string, key: string, mostEms: number): string {
  const whole = drawable(name, Infinity, drawable(key, Infinity, "An agent"));
  if (emsOf(whole) <= mostEms) return whole;
  const end = whole.slice(-keptEndChars);
  return `${shortened(whole, mostEms - emsOf(end))}${end}`;
}
