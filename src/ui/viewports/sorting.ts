import { compareText } from "../../text/order.js";
import type { Order, SortValue } from "../layout/table.js";
import type { Row, Section } from "../pages/page.js";

/** Rows with equal values keep the page's own order, and those with none go last either way. */
export function sortedRows(rows: Row[], { key, descending }: Order): Row[] {
  const valued = rows.map((row) => ({ row, value: comparable(row.value(key)) }));
  return valued
    .sort(({ value: a }, { value: b }) =>
      a === null || b === null ? Number(a === null) - Number(b === null) : compare(a, b) * (descending ? -1 : 1),
    )
    .map(({ row }) => row);
}

/** The order by the next or previous column. Past either end lies the page's own order, which is no Order. */
export function steppedOrder({ sortKeys }: Section, order: Order | undefined, step: 1 | -1): Order | undefined {
  const stops = [undefined, ...sortKeys];
  const current = sortKeys.findIndex(({ id }) => id === order?.key.id) + 1;
  const key = stops.at((current + step) % stops.length);
  return key && { key, descending: order?.descending ?? false };
}

function comparable(value: SortValue): number | string | null {
  return typeof value === "string" ? value.toLowerCase() : (value ?? null);
}

function compare(a: number | string, b: number | string): number {
  if (typeof a === "number") return typeof b === "number" ? a - b : -1;
  return typeof b === "number" ? 1 : compareText(a, b);
}
