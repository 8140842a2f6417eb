// Replaces Ink's tokenizer (see scripts/dependency-patches.mjs). For each frame Ink splits every line into styled
// characters and joins them again, and its general tokenizer took most of the frame's time. These three functions know
// only the console's styles: bold, dim, inverse and a foreground colour. Underline and backgrounds need adding here.
import { glyphsOf } from "../layout/width.js";

interface StyledGlyph {
  value: string;
  /** SGR parameters. Adjacent glyphs in one style share the same array. */
  styles: string[];
}

interface Style {
  weight: string;
  inverse: string;
  color: string;
}

const noStyle: Style = { weight: "", inverse: "", color: "" };
const styleChanges: Record<string, Partial<Style>> = {
  0: noStyle,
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
  const style = { ...noStyle };
  for (const token of tokens) {
    const end = token.indexOf("m");
    const code = token.slice(0, end);
    Object.assign(style, styleChanges[code] ?? { color: code });
    const styles = [style.weight, style.inverse, style.color].filter(Boolean);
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
