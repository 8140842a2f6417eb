// Layout that keeps to a width, and cuts nothing off.

import { cleanLine } from "../../text/clean.js";
import { wrap } from "../../ui/layout/fit.js";
import { lineWidth, plain, textOf } from "../../ui/layout/line.js";
import { type Column, table } from "./table.js";

/** What is left for the last column, however wide the others are. */
const leastWidth = 20;

/** The text follows `lead`, and its further lines are indented as far. */
export function wrapped(text: string, width: number, lead: string = ""): string {
  const leadLine = [plain(lead)];
  return wrap([plain(cleanLine(text))], Math.max(width, lineWidth(leadLine) + leastWidth), leadLine)
    .map((line) => textOf(line).trimEnd())
    .join("\n");
}

export function wrappedTable<Row>(rows: Row[], columns: Column<Row>[], last: Column<Row>, width: number): string {
  // A mark holds the last column's place, so that the others keep their padding.
  const leads = table(rows, [...columns, { head: "|", cell: () => "|" }]).split("\n");
  const texts = [last.head, ...rows.map((row) => String(last.cell(row)))];
  return texts.map((text, index) => wrapped(text, width, leads[index]?.slice(0, -1))).join("\n");
}
