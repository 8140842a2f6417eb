import { clamp } from "../layout/fit.js";
import type { Size } from "../layout/line.js";

/** Where one play goes: a headline, and under it either panes or one line for each run. */
export interface Slot {
  index: number;
  height: number;
  /** Columns of panes, or null for one line for each run. */
  columns: number | null;
}

const minPane: Size = { width: 38, height: 4 };
/** More columns are used, where they fit, until panes are this tall. */
const goodPaneHeight = 8;

/**
 * Every play gets panes if there is room; failing that the selected one does; failing that all get lines,
 * and as many as fit around the selected one are shown.
 */
export function layOutPlays(runCounts: number[], selected: number, { width, height }: Size): Slot[] {
  const inLines = runCounts.map((runs, index): Slot => ({ index, height: runs + 1, columns: null }));
  const inPanes = (index: number, room: number): Slot => ({
    index,
    height: room,
    columns: columnsFor(runCounts[index] ?? 0, { width, height: room - 1 }),
  });

  const shared = shares(height, runCounts.length).map((room, index) => inPanes(index, room));
  if (shared.every(({ columns }) => columns !== null)) return shared;

  const focused = inPanes(selected, height - heightOf(inLines.toSpliced(selected, 1)));
  if (focused.columns !== null) return inLines.with(selected, focused);

  const shown = [...inLines];
  while (heightOf(shown) > height && shown.length > 1) shown.splice(shown.at(-1)?.index === selected ? 0 : -1, 1);
  return shown.map((slot) => ({ ...slot, height: clamp(slot.height, 0, height) }));
}

/** Splits a length into nearly equal whole parts. */
export function shares(total: number, parts: number): number[] {
  return Array.from({ length: parts }, (_, index) => Math.floor((total + parts - 1 - index) / parts));
}

function columnsFor(runs: number, { width, height }: Size): number | null {
  if (runs === 0) return null;
  const most = clamp(Math.floor(width / minPane.width), 1, runs);
  const paneHeight = (columns: number): number => Math.floor(height / Math.ceil(runs / columns));
  let columns = clamp(Math.ceil(Math.sqrt(runs)), 1, most);
  while (columns < most && paneHeight(columns) < goodPaneHeight) columns++;
  return paneHeight(columns) >= minPane.height ? Math.ceil(runs / Math.ceil(runs / columns)) : null;
}

function heightOf(slots: Slot[]): number {
  return slots.reduce((sum, { height }) => sum + height, 0);
}
