import { fit } from "./fit.js";
import { dim, joined, type Line, lineWidth, plain, type Span, spaces, textOf } from "./line.js";

export type Cell = string | Span | Line;

export interface Column<Item> {
  title: string;
  cell: (item: Item) => Cell;
  align?: "right";
  /** The column may shrink: to this width before optional columns are left out, and further if that is not enough. */
  shrinksTo?: number;
  /** The column is left out when shrinking is not enough. The rightmost optional column goes first. */
  optional?: boolean;
}

interface TableRow<Item> {
  item: Item;
  line: () => Line;
  /** Every cell in full, for filtering. */
  text: () => string;
}

export interface Table<Item> {
  titles: Line;
  rows: TableRow<Item>[];
}

const gap = 2;

export function table<Item>(items: Item[], columns: Column<Item>[], width: number): Table<Item> {
  const measured = columns.map((column) => {
    const cells = items.map((item) => toLine(column.cell(item)));
    const natural = cells.reduce((most, cell) => Math.max(most, lineWidth(cell)), lineWidth([plain(column.title)]));
    return { ...column, cells, natural, width: Math.min(natural, column.shrinksTo ?? natural) };
  });

  const shown = [...measured];
  const spare = (): number => width + gap - shown.reduce((sum, column) => sum + column.width + gap, 0);
  for (const column of measured.filter(({ optional }) => optional).reverse()) {
    if (spare() < 0) shown.splice(shown.indexOf(column), 1);
  }
  while (spare() < 0) {
    const [widest] = shown.filter(({ shrinksTo }) => shrinksTo).sort((a, b) => b.width - a.width);
    if (!widest || widest.width <= 1) break;
    widest.width--;
  }
  for (const column of shown) column.width = Math.min(column.natural, column.width + Math.max(0, spare()));

  const layOut = (cellOf: (column: (typeof shown)[number]) => Line): Line =>
    joined(
      shown.map((column) => fit(cellOf(column), column.width, column.align)),
      spaces(gap),
    );
  return {
    titles: layOut((column) => [dim(column.title)]),
    // Rows are laid out on demand, since most of a long list is off the screen.
    rows: items.map((item, index) => ({
      item,
      line: () => layOut((column) => column.cells[index] ?? []),
      text: () => measured.map((column) => textOf(column.cells[index] ?? [])).join(" "),
    })),
  };
}

export function tableLines<Item>(items: Item[], columns: Column<Item>[], width: number): Line[] {
  const { titles, rows } = table(items, columns, width);
  return [titles, ...rows.map((row) => row.line())];
}

export function toLine(cell: Cell): Line {
  if (typeof cell === "string") return [plain(cell)];
  return Array.isArray(cell) ? cell : [cell];
}
