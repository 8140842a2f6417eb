import { glyphsOf, glyphWidth } from "../text/width.js";

/** A row of the screen, column by column. The columns under the rest of a wide glyph hold "". */
export interface Cells {
  glyphs: string[];
  /** The parameters of an SGR sequence that sets the whole style. */
  styles: string[];
}

interface Pen {
  weight: string;
  inverse: string;
  color: string;
}

const cleanPen: Pen = { weight: "", inverse: "", color: "" };
const penChanges: Record<string, Partial<Pen>> = {
  0: cleanPen,
  1: { weight: "1" },
  2: { weight: "2" },
  22: { weight: "" },
  7: { inverse: "7" },
  27: { inverse: "" },
  39: { color: "" },
};

/** Reads a row as Ink wrote it, with one attribute to a sequence. */
export function toCells(row: string, colored: boolean): Cells {
  const cells: Cells = { glyphs: [], styles: [] };
  const pen = { ...cleanPen };
  for (const piece of `0m${row}`.split("\x1b[")) {
    const end = piece.indexOf("m");
    const code = piece.slice(0, end);
    Object.assign(pen, penChanges[code] ?? { color: colored ? code : "" });
    const style = [pen.weight, pen.inverse, pen.color].filter(Boolean).join(";");
    for (const glyph of glyphsOf(piece.slice(end + 1))) {
      // A space looks the same in any ink.
      const shown = glyph === " " && !pen.inverse ? "" : style;
      for (let column = 0; column < glyphWidth(glyph); column++) {
        cells.glyphs.push(column === 0 ? glyph : "");
        cells.styles.push(shown);
      }
    }
  }
  return cells;
}
