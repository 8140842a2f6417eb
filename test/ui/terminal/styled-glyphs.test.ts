import * as inks from "@alcalzone/ansi-tokenize";
import fc from "fast-check";
import { expect, test } from "vitest";
import { accent, bad, badge, bold, dim, plain, toAnsi } from "../../../src/ui/layout/line.js";
import * as ours from "../../../src/ui/terminal/styled-glyphs.js";

const text = fc.constantFrom("m", "a 1m", "東京", "👩‍🔬", "──", "");
const tone = fc.constantFrom(
  plain,
  dim,
  accent,
  (s: string) => badge(bad(s)),
  (s: string) => bold(plain(s)),
);
const piece = fc.oneof(
  fc.tuple(tone, text).map(([styled, s]) => toAnsi([styled(s)])),
  // Borders, as Ink itself styles them.
  fc.constantFrom("\x1b[2m│\x1b[22m", "\x1b[94m┃\x1b[39m"),
);

const asInkReads = (line: string) =>
  inks
    .styledCharsFromTokens(inks.tokenize(line))
    .map(({ value, styles }) => [value, styles.map(({ code }) => code).sort()]);

test("a line comes through as it does through Ink's own tokenizer", () => {
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const line = pieces.join("");
      const glyphs = ours.styledCharsFromTokens(ours.tokenize(line));
      expect(glyphs.map(({ value }) => value)).toEqual(asInkReads(line).map(([value]) => value));
      expect(asInkReads(ours.styledCharsToString(glyphs))).toEqual(asInkReads(line));
    }),
    { seed: 1 },
  );
});
