import { isNarrow } from "../layout/width.js";
import { type Cells, toCells } from "./cells.js";

/** Rewriting this many cells costs no more than stepping over them. */
const maxBridgedCells = 4;
const minScrolledRows = 4;

/** Remembers what the terminal shows, and works out the bytes that turn it into the next frame. */
export class Screen {
  private rows: string[] = [];
  private style = "";

  constructor(private readonly colored: boolean) {}

  /** After a resize, nothing is known of what the terminal shows. */
  forget(): void {
    this.rows = [];
  }

  update(frame: string): string {
    const next = frame.split("\n");
    let bytes = this.rows.length === next.length ? this.scroll(next) : this.clear();
    for (const [index, row] of next.entries()) {
      if (row !== (this.rows[index] ?? "")) bytes += this.patch(index, this.rows[index] ?? "", row);
    }
    this.rows = next;
    return bytes === "" ? "" : `\x1b[?2026h${bytes}${this.switchStyle("")}\x1b[?2026l`;
  }

  private clear(): string {
    this.rows = [];
    return "\x1b[m\x1b[2J";
  }

  /** Scrolls the rows that only moved, as in a followed log, so that they need not be sent again. */
  private scroll(next: string[]): string {
    const shift = findShift(this.rows, next);
    if (!shift) return "";
    const { top, bottom, by } = shift;
    const before = this.rows;
    this.rows = before.map((row, index) => {
      if (index < top || index > bottom) return row;
      return index + by >= top && index + by <= bottom ? (before[index + by] ?? "") : "";
    });
    const steps = by > 0 ? `\x1b[${bottom + 1}H${"\x1bD".repeat(by)}` : `\x1b[${top + 1}H${"\x1bM".repeat(-by)}`;
    return `\x1b[${top + 1};${bottom + 1}r${steps}\x1b[r`;
  }

  private patch(index: number, oldRow: string, newRow: string): string {
    const cells = toCells(newRow, this.colored);
    const old = toCells(oldRow, this.colored);
    const goTo = (column: number): string => `\x1b[${index + 1};${column + 1}H`;
    // Terminals disagree on the width of emoji and some scripts. Such a row is drawn afresh, and the cursor is
    // placed again after each doubtful glyph, so that a disagreement cannot shift later text or leave old text.
    if (!isNarrow(cells.glyphs.join("")) || !isNarrow(old.glyphs.join(""))) {
      const erase = `${goTo(0)}${this.switchStyle("")}\x1b[K`;
      const glyphs = cells.glyphs.map((glyph, column) => {
        const previous = cells.glyphs[column - 1] ?? " ";
        const anchor = previous !== "" && isNarrow(previous) ? "" : `\x1b[${column + 1}G`;
        return glyph === "" ? "" : anchor + this.write(cells, column);
      });
      return erase + glyphs.join("");
    }

    let bytes = "";
    let cursor: number | null = null;
    for (const [column, glyph] of cells.glyphs.entries()) {
      if (glyph === (old.glyphs[column] ?? " ") && cells.styles[column] === (old.styles[column] ?? "")) continue;
      if (cursor === null) bytes += goTo(column);
      else if (column - cursor > maxBridgedCells) bytes += `\x1b[${column - cursor}C`;
      else for (; cursor < column; cursor++) bytes += this.write(cells, cursor);
      bytes += this.write(cells, column);
      cursor = column + 1;
    }
    const end = cells.glyphs.length;
    return end < old.glyphs.length ? `${bytes}${cursor === end ? "" : goTo(end)}${this.switchStyle("")}\x1b[K` : bytes;
  }

  private write({ glyphs, styles }: Cells, column: number): string {
    const [glyph, style] = [glyphs[column] ?? "", styles[column] ?? ""];
    const looksSameInAnyStyle = glyph === " " && style === "" && !/^([12];)?7/.test(this.style);
    return looksSameInAnyStyle ? glyph : this.switchStyle(style) + glyph;
  }

  private switchStyle(style: string): string {
    if (style === this.style) return "";
    const reset = this.style === "" || style === "" ? "" : "0;";
    this.style = style;
    return `\x1b[${reset}${style}m`;
  }
}

interface Shift {
  top: number;
  bottom: number;
  /** Positive moves rows up. */
  by: number;
}

/** The region whose scrolling saves the most rows. */
function findShift(before: string[], after: string[]): Shift | null {
  let best: Shift | null = null;
  let mostSaved = minScrolledRows - 1;
  for (let by = 1 - after.length; by < after.length; by++) {
    let [start, saved] = [0, 0];
    for (const [index, row] of after.entries()) {
      if (row !== before[index + by]) [start, saved] = [index + 1, 0];
      else if (row !== before[index] && row !== "" && ++saved > mostSaved) {
        mostSaved = saved;
        best = { top: Math.min(start, start + by), bottom: Math.max(index, index + by), by };
      }
    }
  }
  return best;
}
