import { glyphWidth } from "../layout/width.js";
import { styledCharsFromTokens, tokenize } from "./styled-glyphs.js";

/** A row of the screen, column by column. The columns under the rest of a wide glyph hold "". */
export interface Cells {
  glyphs: string[];
  /** The parameters of an SGR sequence that sets the whole style. */
  styles: string[];
}

const colorless = new Set(["1", "2", "7"]);

export function toCells(row: string, colored: boolean): Cells {
  const cells: Cells = { glyphs: [], styles: [] };
  for (const { value, styles } of styledCharsFromTokens(tokenize(row))) {
    // A space looks the same in any style but inverse.
    const isBlank = value === " " && !styles.includes("7");
    const style = isBlank ? "" : (colored ? styles : styles.filter((code) => colorless.has(code))).join(";");
    for (let column = 0; column < glyphWidth(value); column++) {
      cells.glyphs.push(column === 0 ? value : "");
      cells.styles.push(style);
    }
  }
  return cells;
}
