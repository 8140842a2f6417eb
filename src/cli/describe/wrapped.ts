// Layout that keeps to the terminal's width, and cuts nothing off.

import { cleanLine } from "../../text/clean.js";
import type { Optional } from "../../text/phrases.js";
import { wrap } from "../../ui/layout/fit.js";
import { lineWidth, plain, textOf } from "../../ui/layout/line.js";
import { labelled } from "../../ui/layout/paragraph.js";
import { type Column, table } from "./table.js";

/** For output that goes to no terminal. */
const pipeWidth = 80;
/** What is left for the last column, however wide the others are. */
const leastWidth = 20;

export function outputWidth(): number {
  return process.stdout.columns || pipeWidth;
}

/** The text follows `lead`, and its further lines are indented as far. */
export function wrapped(text: string, lead: string = ""): string {
  const leadLine = [plain(lead)];
  return wrap([plain(cleanLine(text))], Math.max(outputWidth(), lineWidth(leadLine) + leastWidth), leadLine)
    .map((line) => textOf(line).trimEnd())
    .join("\n");
}

/** Each starts on a line of its own. An empty one is left out. */
export function wrappedLines(...texts: Optional<string>[]): string {
  return texts.flatMap((text) => (text ? wrapped(text) : [])).join("\n");
}

/** Every line is labelled or indented, so that no text from a venue or an agent can pass for Pitboss's own. */
export function wrappedFacts(facts: [label: string, words: string][]): string {
  return facts.map(([label, words]) => wrapped(words, textOf(labelled(label, "").lead))).join("\n");
}

export function wrappedTable<Row>(rows: Row[], columns: Column<Row>[], last: Column<Row>): string {
  // A mark holds the last column's place, so that the others keep their padding.
  const leads = table(rows, [...columns, { head: "|", cell: () => "|" }]).split("\n");
  const texts = [last.head, ...rows.map((row) => String(last.cell(row)))];
  return texts.map((text, index) => wrapped(text, leads[index]?.slice(0, -1))).join("\n");
}
