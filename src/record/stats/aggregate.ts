import type { Series } from "../../contract/standings.js";

export function sumOf<Item>(items: readonly Item[], valueOfItem: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueOfItem(item), 0);
}

export function mean(values: readonly number[]): number {
  return sumOf(values, (value) => value) / values.length;
}

export function meanOrNull(values: readonly number[]): number | null {
  return values.length === 0 ? null : mean(values);
}

/** `items.flatMap(partsOf)`, which V8 runs several times as slowly. That tells over a year of forecasts. */
export function allOf<Item, Part>(items: readonly Item[], partsOf: (item: Item) => readonly Part[]): Part[] {
  const parts: Part[] = [];
  for (const item of items) for (const part of partsOf(item)) parts.push(part);
  return parts;
}

/** Groups, and the items within each, keep the order in which they came. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** At most `most` points: the first, the last, and the lowest and the highest of each stretch between them. */
export function thinned(series: Series, most: number): Series {
  if (series.length <= most) return series;
  const stretch = Math.ceil((series.length - 2) / Math.floor((most - 2) / 2));
  const kept = new Set([0, series.length - 1]);
  for (let start = 1; start < series.length - 1; start += stretch) {
    const values = series.slice(start, Math.min(start + stretch, series.length - 1)).map(([, value]) => value);
    kept.add(start + values.indexOf(Math.min(...values))).add(start + values.indexOf(Math.max(...values)));
  }
  return series.filter((_, index) => kept.has(index));
}
