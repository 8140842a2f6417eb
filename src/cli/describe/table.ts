import Table from "cli-table3";
import type { FigureColumn } from "../../record/figures/figure.js";
import { cleanLine } from "../../text/clean.js";

export interface Column<Row> {
  head: string;
  cell(row: Row): string | number;
  /** Figures line up on the right. */
  right?: boolean;
  /** Longer text is cut. */
  maxWidth?: number;
}

/** cli-table3 takes time quadratic in the rows, so a long table is drawn in pages, each with its heads. */
const rowsPerPage = 200;

const edges = ["top", "bottom"].flatMap((edge) => [edge, `${edge}-left`, `${edge}-mid`, `${edge}-right`]);
const sides = ["left", "left-mid", "mid", "mid-mid", "right", "right-mid"];
const chars = { ...Object.fromEntries([...edges, ...sides].map((part) => [part, ""])), middle: "  " };
const style = { head: [], border: [], "padding-left": 0, "padding-right": 0 };

/** A table without borders or colour, and with one line for each row, so that `grep` works on it. */
export function table<Row>(rows: Row[], columns: Column<Row>[]): string {
  const starts = Array.from({ length: Math.ceil(rows.length / rowsPerPage) || 1 }, (_, page) => page * rowsPerPage);
  return starts.map((start) => drawPage(rows.slice(start, start + rowsPerPage), columns)).join("\n\n");
}

export function figureColumn<Row>({ head, text, isText }: FigureColumn<Row>): Column<Row> {
  return { head, cell: text, right: !isText };
}

function drawPage<Row>(rows: Row[], columns: Column<Row>[]): string {
  const drawn = new Table({
    chars,
    style,
    head: columns.map(({ head }) => head),
    colAligns: columns.map(({ right }) => (right ? "right" : "left")),
  });
  for (const row of rows)
    drawn.push(columns.map(({ cell, maxWidth = 100 }) => shorten(cleanLine(String(cell(row))), maxWidth)));
  return drawn.toString().replace(/ +$/gm, "");
}

function shorten(text: string, maxWidth: number): string {
  const characters = [...text];
  return characters.length > maxWidth ? `${characters.slice(0, maxWidth - 1).join("")}…` : text;
}
