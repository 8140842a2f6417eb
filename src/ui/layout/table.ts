import { fit, truncate } from "./fit.js";
import { accent, dim, joined, type Line, lineWidth, plain, type Span, spaces, textOf } from "./line.js";

export type Cell = string | Span | Line;

/** What a row is sorted by. A row without one goes last. */
export type SortValue = number | string | null | undefined;

export interface SortKey {
  /** The same at every width, and unique in its table. */
  id: string;
  name: string;
}

export interface Order {
  key: SortKey;
  descending: boolean;
}

export interface Column<Item> {
  title?: string;
  /** What the column is called when a list is sorted by it, if its title does not say. */
  name?: string;
  cell: (item: Item) => Cell;
  /** The figure or time behind the cell. Without it, the column sorts by its text. */
  value?: (item: Item) => SortValue;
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
  value: (key: SortKey) => SortValue;
}

export interface Table<Item> {
  titles: (order?: Order) => Line;
  /** Of the columns that are shown. */
  sortKeys: SortKey[];
  rows: TableRow<Item>[];
}

const gap = 2;

export function table<Item>(items: Item[], columns: Column<Item>[], width: number): Table<Item> {
  const names = columns.map(({ title = "", name = title }) => name);
  const measured = columns.map((column, index) => {
    const { title = "", name = title } = column;
    const key = { id: `${name} ${names.slice(0, index).filter((other) => other === name).length}`, name };
    const cells = items.map((item) => toLine(column.cell(item)));
    const natural = cells.reduce((most, cell) => Math.max(most, lineWidth(cell)), lineWidth([plain(title)]));
    return { ...column, title, key, cells, natural, width: Math.min(natural, column.shrinksTo ?? natural) };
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

  return {
    titles: (order) =>
      shown.flatMap(({ key, title, width, align }, index) => {
        const after = index < shown.length - 1 ? gap : 0;
        if (key.id !== order?.key.id || title === "") return [...fit([dim(title)], width, align), spaces(after)];
        // The arrow may stand in the gap, so that sorting moves no column.
        const marked = [...truncate([accent(title)], width), accent(sortArrow(order))];
        return [...fit(marked, width + 1, align), spaces(after - 1)];
      }),
    sortKeys: shown.filter(({ natural }) => natural > 0).map(({ key }) => key),
    // Rows are laid out on demand, since most of a long list is off the screen.
    rows: items.map((item, index) => ({
      item,
      line: () =>
        joined(
          shown.map(({ cells, width, align }) => fit(cells[index] ?? [], width, align)),
          spaces(gap),
        ),
      text: () => measured.map((column) => textOf(column.cells[index] ?? [])).join(" "),
      value: ({ id }) => {
        const column = measured.find(({ key }) => key.id === id);
        return column?.value ? column.value(item) : textOf(column?.cells[index] ?? []) || null;
      },
    })),
  };
}

/** A column of numbers, which line up on the right and sort by their value. */
export function numberColumn<Item, Value extends SortValue>(
  title: string,
  value: (item: Item) => Value,
  show: (value: Value) => Cell,
): Column<Item> {
  return { title, align: "right", cell: (item) => show(value(item)), value };
}

export function sortArrow({ descending }: Order): string {
  return descending ? "▼" : "▲";
}

export function tableLines<Item>(items: Item[], columns: Column<Item>[], width: number): Line[] {
  const { titles, rows } = table(items, columns, width);
  return [titles(), ...rows.map((row) => row.line())];
}

export function toLine(cell: Cell): Line {
  if (typeof cell === "string") return [plain(cell)];
  return Array.isArray(cell) ? cell : [cell];
}
