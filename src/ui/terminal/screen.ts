import { isNarrow } from "../layout/width.js";
import { type Cells, toCells } from "./cells.js";

/** The bytes of a sequence that erases cells, or steps over them. */
const sequenceBytes = 4;
const minScrolledRows = 4;

/** Remembers what the terminal shows, and works out the bytes that turn it into the next frame. */
export class Screen {
  private rows: string[] = [];
  private style = "";
  /** Null until a frame has placed the cursor. */
  private cursorRow: number | null = null;

  constructor(private readonly colored: boolean) {}

  /** After a resize, nothing is known of what the terminal shows. */
  forget(): void {
    this.rows = [];
  }

  update(frame: string): string {
    const next = frame.split("\n");
    this.cursorRow = null;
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
    // Terminals disagree on the width of emoji and some scripts. Such a row is drawn afresh, and the cursor is
    // placed again after each doubtful glyph, so that a disagreement cannot shift later text or leave old text.
    if (!isNarrow(cells.glyphs.join("")) || !isNarrow(old.glyphs.join(""))) {
      const erase = `${this.goTo(index, 0)}${this.switchStyle("")}\x1b[K`;
      const glyphs = cells.glyphs.map((glyph, column) => {
        const previous = cells.glyphs[column - 1] ?? " ";
        const anchor = previous !== "" && isNarrow(previous) ? "" : `\x1b[${column + 1}G`;
        return glyph === "" ? "" : anchor + this.write(cells, column);
      });
      return erase + glyphs.join("");
    }

    const differs = (column: number): boolean =>
      cells.glyphs[column] !== (old.glyphs[column] ?? " ") || cells.styles[column] !== (old.styles[column] ?? "");
    let bytes = "";
    let cursor: number | null = null;
    const end = cells.glyphs.length;
    for (let column = 0; column < end; column++) {
      if (!differs(column)) continue;
      bytes += cursor === null ? this.goTo(index, column) : this.advance(cells, cursor, column);
      const blanks = blanksWorthErasing(cells, column, differs);
      // Erasing leaves the cursor where it is.
      bytes += blanks > 0 ? `\x1b[${blanks}X` : this.write(cells, column);
      cursor = blanks > 0 ? column : column + 1;
      column += Math.max(0, blanks - 1);
    }
    if (end >= old.glyphs.length) return bytes;
    return `${bytes}${cursor === end ? "" : this.goTo(index, end)}${this.switchStyle("")}\x1b[K`;
  }

  private goTo(row: number, column: number): string {
    const isNextRow = this.cursorRow === row - 1;
    this.cursorRow = row;
    const absolute = `\x1b[${row + 1};${column + 1}H`;
    const relative = `\x1bE${column === 0 ? "" : stepRight(column)}`;
    return isNextRow && relative.length < absolute.length ? relative : absolute;
  }

  /** Moves right, by writing the cells on the way again if that takes fewer bytes than a step. */
  private advance(cells: Cells, from: number, to: number): string {
    if (to === from) return "";
    const step = stepRight(to - from);
    if (to - from >= step.length) return step;
    const { style } = this;
    let rewritten = "";
    for (let column = from; column < to; column++) rewritten += this.write(cells, column);
    if (Buffer.byteLength(rewritten) < step.length) return rewritten;
    this.style = style;
    return step;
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

function stepRight(columns: number): string {
  return `\x1b[${columns}C`;
}

/** How many cells from `start` on are blanked in fewer bytes by erasing than by spaces. It may be none. */
function blanksWorthErasing({ glyphs, styles }: Cells, start: number, differs: (column: number) => boolean): number {
  let [end, count] = [start, 0];
  for (; glyphs[end] === " " && styles[end] === ""; end++) if (differs(end)) count = end - start + 1;
  // Where text follows at once, spaces would also have brought the cursor to it.
  const needsStep = end < glyphs.length && differs(end) && end - start - count < sequenceBytes;
  return count > (needsStep ? 2 * sequenceBytes + 2 : sequenceBytes) ? count : 0;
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
