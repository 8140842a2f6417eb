// Chooses what a transcript's page has room for.

import { sumOf } from "../../record/stats/aggregate.js";
import { lineCountOf, type Passage } from "./transcript-passages.js";

/** What a page leaves out, by the lines of the `.txt` that hold it. */
export interface Cut {
  kind: "cut";
  firstLine: number;
  lastLine: number;
}

/** A passage that is shortened keeps its start as `text`, and its end as `rest`. */
export type ShownPassage = Passage & { rest?: { cut: Cut; text: string } };

export type Shown = ShownPassage | Cut;

/** The bytes of text that each passage may have, by its index. One that has none is left out. */
type Allowances = Map<number, number>;

/** About what the tags around a passage take, and the note of a cut. */
const [passageBytes, cutBytes] = [100, 90];
/** With less, a passage would say nothing, so it is better to show fewer. */
const leastBytes = 240;
const escapeBytes: Record<string, number> = { "&": 5, "<": 4, ">": 4, '"': 6, "'": 6 };

/** Earlier ranks get all the room that they need before a later one gets any. */
const ranks: Record<Passage["kind"], number> = {
  text: 1,
  note: 1,
  error: 1,
  thought: 2,
  tool: 3,
  prompt: 4,
  "tool-result": 5,
  retry: 5,
  stderr: 5,
  unknown: 5,
};

/** The passages in their order, cut to about `roomBytes` of HTML. */
export function fitPassages(passages: Passage[], roomBytes: number): Shown[] {
  const sizes = passages.map(({ text }) => escapedBytesOf(text));
  const fits = (tried: Allowances): boolean => {
    const cutsBefore = (index: number): number => Number(index > 0 && !tried.has(index - 1));
    const bytes = sumOf([...tried], ([index, allowance]) => {
      return cutsBefore(index) * cutBytes + passageBytes + Math.min(sizes[index] ?? 0, allowance + cutBytes);
    });
    return bytes + cutsBefore(passages.length) * cutBytes <= roomBytes;
  };
  if (sumOf(sizes, (size) => passageBytes + size) <= roomBytes) return passages;

  let allowances: Allowances = new Map();
  // No more than this many could fit, however long the transcript is.
  const mostPerEnd = Math.ceil(Math.max(1, roomBytes) / passageBytes / 2);
  for (const all of byRank(passages)) {
    const members = all.filter((_, place) => place < mostPerEnd || all.length - place <= mostPerEnd);
    // Each step admits one more passage, from the two ends inwards. Once all are in, each step gives every one a byte more.
    const atStep = (step: number): Allowances => {
      const tried = new Map(allowances);
      for (const [place, index] of members.entries()) {
        const turn = Math.min(2 * place + 1, 2 * (members.length - 1 - place));
        if (turn < step) tried.set(index, leastBytes + Math.max(0, step - members.length));
      }
      return tried;
    };
    const lastStep = members.length + Math.max(0, roomBytes);
    const step = highestWhere(lastStep, (each) => fits(atStep(each)));
    allowances = atStep(step);
    if (step < lastStep) break;
  }

  const shown: Shown[] = [];
  for (const [index, passage] of passages.entries()) {
    const [allowance = null, size = 0, last] = [allowances.get(index), sizes[index], shown.at(-1)];
    if (allowance !== null) shown.push(size <= allowance + cutBytes ? passage : shortened(passage, allowance));
    else if (last?.kind === "cut") last.lastLine = passage.lastLine;
    else shown.push({ kind: "cut", firstLine: passage.firstLine, lastLine: passage.lastLine });
  }
  return shown;
}

/** The indexes of each rank's passages, the answer's first. */
function byRank(passages: Passage[]): number[][] {
  const rankOf = ({ kind, isAnswer }: Passage): number => (isAnswer ? 0 : ranks[kind]);
  return [...new Set(passages.map(rankOf))]
    .sort((a, b) => a - b)
    .map((rank) => passages.flatMap((passage, index) => (rankOf(passage) === rank ? index : [])));
}

function highestWhere(most: number, holds: (value: number) => boolean): number {
  if (holds(most)) return most;
  let [low, high] = [0, most];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}

function shortened(passage: Passage, allowanceBytes: number): ShownPassage {
  const { text, firstLine, lastLine } = passage;
  const start = within([...text.slice(0, allowanceBytes)], allowanceBytes * 0.6).join("");
  const end = within([...text.slice(-allowanceBytes)].reverse(), allowanceBytes * 0.4)
    .reverse()
    .join("");
  // Each side of the cut moves to a space, if one is near, so that no word or letter with its marks is split.
  const [head, tail] = [start.replace(/\s\S{0,30}$/, ""), end.replace(/^\S{0,30}\s/, "")];
  const cut: Cut = {
    kind: "cut",
    firstLine: firstLine + lineCountOf(text.slice(0, head.length + 1)) - 1,
    lastLine: lastLine - lineCountOf(text.slice(text.length - tail.length - 1)) + 1,
  };
  return { ...passage, text: head, rest: { cut, text: tail } };
}

/** The first characters that fit. */
function within(characters: string[], roomBytes: number): string[] {
  let bytes = 0;
  const over = characters.findIndex((character) => {
    bytes += escapeBytes[character] ?? Buffer.byteLength(character);
    return bytes > roomBytes;
  });
  return over < 0 ? characters : characters.slice(0, over);
}

function escapedBytesOf(text: string): number {
  return Buffer.byteLength(text) + sumOf(text.match(/[&<>"']/g) ?? [], (mark) => (escapeBytes[mark] ?? 1) - 1);
}
