// SVG neither wraps nor cuts its text, and the reader's font is unknown. So widths are reckoned generously, in ems.
import { cleanLine } from "../../text/clean.js";

const widths: [characters: RegExp, ems: number][] = [
  [/[ijlI.,:;’' ]/, 0.34],
  [/[frt()-]/, 0.48],
  [/[mwMW@%]/, 1.1],
  [/[a-z\d]/, 0.68],
  [/[!-~]/, 0.84],
  [/[\u00a0-\u052f…]/, 1.1],
];
const otherEms = 1.5;

export function emsOf(text: string): number {
  return [...text].reduce((sum, each) => sum + (widths.find(([kind]) => kind.test(each))?.[1] ?? otherEms), 0);
}

/** On one line, and cut with an ellipsis if it is wider than `mostEms`. */
export function shortened(text: string, mostEms: number): string {
  const characters = [...cleanLine(text)];
  let ems = 0;
  const fitting = characters.filter((character) => {
    ems += emsOf(character);
    return ems <= mostEms;
  });
  return fitting.length === characters.length ? fitting.join("") : `${fitting.slice(0, -2).join("")}…`;
}

export function wrapped(text: string, mostEms: number): string[] {
  const lines: string[] = [];
  for (const word of cleanLine(text).split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && emsOf(longer) <= mostEms) lines[lines.length - 1] = longer;
    else lines.push(shortened(word, mostEms));
  }
  return lines;
}
