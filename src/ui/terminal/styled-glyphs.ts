// Ink splits every line into styled characters and joins them again, for each frame. Its general tokenizer took three
// quarters of a frame's time, so the build gives Ink these three functions in its place. They know only the styles
// that the console uses. Without the swap everything looks the same, and is slower.
import { glyphsOf } from "../text/width.js";

interface StyledGlyph {
  value: string;
  /** SGR parameters. Neighbours in one style share the array. */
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

/** Each token is the parameters of one sequence, an `m`, and the text up to the next sequence. */
export function tokenize(line: string): string[] {
  return `0m${line}`.split("\x1b[");
}

export function styledCharsFromTokens(tokens: string[]): StyledGlyph[] {
  const glyphs: StyledGlyph[] = [];
  const pen = { ...cleanPen };
  for (const token of tokens) {
    const end = token.indexOf("m");
    const code = token.slice(0, end);
    Object.assign(pen, penChanges[code] ?? { color: code });
    const styles = [pen.weight, pen.inverse, pen.color].filter(Boolean);
    for (const value of glyphsOf(token.slice(end + 1))) glyphs.push({ value, styles });
  }
  return glyphs;
}

export function styledCharsToString(glyphs: StyledGlyph[]): string {
  let line = "";
  let current: string[] = [];
  for (const { value, styles } of [...glyphs, { value: "", styles: [] }]) {
    if (styles !== current) {
      if (current.length > 0) line += "\x1b[0m";
      for (const code of styles) line += `\x1b[${code}m`;
      current = styles;
    }
    line += value;
  }
  return line;
}
