import stringWidth from "string-width";

/** Latin, punctuation, arrows, maths, lines, blocks, the tick, the cross and braille: one column each in every terminal. */
const narrow = /^[ -~\u00a0-\u00ac\u00ae-\u02af\u2010-\u2027\u2190-\u22ff\u2500-\u25fc\u2713\u2717\u2800-\u28ff]*$/;
const segmenter = new Intl.Segmenter();
/** Longer than any emoji. A longer glyph is a stack of combining marks, and is replaced. */
const maxGlyphLength = 32;
const maxKnownWidths = 8192;
const knownWidths = new Map<string, number>();

export function isNarrow(text: string): boolean {
  return narrow.test(text);
}

export function textWidth(text: string): number {
  return isNarrow(text) ? text.length : glyphsOf(text).reduce((sum, glyph) => sum + glyphWidth(glyph), 0);
}

/** Splits text into grapheme clusters, leaving out those of zero width. */
export function glyphsOf(text: string): string[] {
  if (isNarrow(text)) return text.split("");
  return Array.from(segmenter.segment(text), ({ segment }) =>
    segment.length > maxGlyphLength ? "\ufffd" : segment,
  ).filter((glyph) => glyphWidth(glyph) > 0);
}

export function glyphWidth(glyph: string): number {
  if (glyph.length === 1 && (glyph <= "~" || isNarrow(glyph))) return 1;
  const width = knownWidths.get(glyph) ?? stringWidth(glyph);
  if (knownWidths.size >= maxKnownWidths) knownWidths.clear();
  knownWidths.set(glyph, width);
  return width;
}
