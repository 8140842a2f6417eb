import type { TableColumn } from "../../record/figures/figure.js";
import { cleanLine } from "../../text/clean.js";
import { textOf } from "../../ui/layout/line.js";
import { tableLines } from "../../ui/layout/table.js";

export interface Column<Row> {
  head: string;
  cell(row: Row): string | number;
  /** Figures line up on the right. */
  right?: boolean;
  /** Longer text is cut. */
  maxWidth?: number;
}

/** A table without borders or colour, and with one line for each row, so that `grep` works on it. */
export function table<Row>(rows: Row[], columns: Column<Row>[]): string {
  const drawn = columns.map(({ head, cell, right, maxWidth = 100 }) => ({
    title: head,
    align: right ? ("right" as const) : undefined,
    cell: (row: Row) => shorten(cleanLine(String(cell(row))), maxWidth),
  }));
  return tableLines(rows, drawn, Infinity)
    .map((line) => textOf(line).trimEnd())
    .join("\n");
}

export function figureColumn<Row>({ head, text, isText }: TableColumn<Row>): Column<Row> {
  return { head, cell: text, right: !isText };
}

function shorten(text: string, maxWidth: number): string {
  const characters = [...text];
  return characters.length > maxWidth ? `${characters.slice(0, maxWidth - 1).join("")}…` : text;
}
