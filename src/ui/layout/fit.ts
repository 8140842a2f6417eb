import { literalPattern } from "../../text/words.js";
import { dim, inverseStyle, type Line, lineWidth, type Span, spaces, textOf } from "./line.js";
import { glyphsOf, glyphWidth, isNarrow } from "./width.js";

/** Cuts a line that is too long, and marks the cut. */
export function truncate(line: Line, width: number): Line {
  if (lineWidth(line) <= width) return line;
  if (width <= 0) return [];
  const glyphs = toGlyphs(line);
  return [...toLine(glyphs.slice(0, endOfFit(glyphs, 0, width - 1))), dim("…")];
}

/** Cuts or pads a line to exactly `width` columns. */
export function fit(line: Line, width: number, align: "left" | "right" = "left"): Line {
  const cut = truncate(line, width);
  const padding = spaces(width - lineWidth(cut));
  return align === "left" ? [...cut, padding] : [padding, ...cut];
}

/** Puts one part at each end of a row. If they do not fit, the left one is cut. */
export function spread(left: Line, right: Line, width: number): Line {
  const rightWidth = lineWidth(right);
  return rightWidth === 0 ? truncate(left, width) : [...fit(left, width - rightWidth - 2), spaces(2), ...right];
}

/** The first wording that fits, or else the last, cut. */
export function firstThatFits(wordings: Line[], width: number): Line {
  return wordings.find((line) => lineWidth(line) <= width) ?? truncate(wordings.at(-1) ?? [], width);
}

/** Wraps a line, at spaces where it can. `lead` starts the first row, and later rows are indented by its width. */
export function wrap(line: Line, width: number, lead: Line = []): Line[] {
  const indent = lineWidth(lead);
  const room = Math.max(2, width - indent);
  if (lineWidth(line) <= room) return [[...lead, ...line]];
  const glyphs = toGlyphs(line);
  const rows: Line[] = [];
  for (let start = 0; start < glyphs.length; ) {
    const limit = Math.max(start + 1, endOfFit(glyphs, start, room));
    const space = limit < glyphs.length ? glyphs.slice(start, limit + 1).findLastIndex(isSpace) : -1;
    const breaksAtSpace = space > room / 3;
    const end = breaksAtSpace ? start + space : limit;
    rows.push([...(start === 0 ? lead : [spaces(indent)]), ...toLine(glyphs.slice(start, end))]);
    start = breaksAtSpace ? end + 1 : end;
  }
  return rows;
}

/** A pattern that matches a term literally, ignoring case. */
export function termPattern(term: string): RegExp {
  return new RegExp(literalPattern(term), "giu");
}

/** Shows each occurrence of the term in inverse video, across changes of style too. */
export function highlight(line: Line, term: string | RegExp, style = ""): Line {
  if (term === "") return line;
  const matches = [...textOf(line).matchAll(typeof term === "string" ? termPattern(term) : term)];
  if (matches.length === 0) return line;
  const marked = new Set(matches.flatMap((match) => Array.from(match[0].split(""), (_, step) => match.index + step)));
  let offset = 0;
  return toLine(
    toGlyphs(line).map((glyph) => {
      offset += glyph.text.length;
      return marked.has(offset - 1) ? { text: glyph.text, style: inverseStyle + style } : glyph;
    }),
  );
}

/** Ink gives a column to every character, so this removes those of zero width. */
export function withoutInvisibles(line: Line): Line {
  return line.map((span) => (isNarrow(span.text) ? span : { ...span, text: glyphsOf(span.text).join("") }));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

function isSpace(glyph: Span): boolean {
  return glyph.text === " ";
}

function endOfFit(glyphs: Span[], start: number, width: number): number {
  let used = 0;
  for (let end = start; end < glyphs.length; end++) {
    used += glyphWidth(glyphs[end]?.text ?? "");
    if (used > width) return end;
  }
  return glyphs.length;
}

function toGlyphs(line: Line): Span[] {
  return line.flatMap(({ text, style }) => glyphsOf(text).map((glyph) => ({ text: glyph, style })));
}

function toLine(glyphs: Span[]): Line {
  const line: { text: string; style: string }[] = [];
  for (const { text, style } of glyphs) {
    const last = line.at(-1);
    if (last?.style === style) last.text += text;
    else line.push({ text, style });
  }
  return line;
}
