import fc from "fast-check";
import { expect, test } from "vitest";
import { cleanLine, cleanText } from "../../src/text/clean.js";

test.each([
  ["colours and a cleared screen", "\x1b[31mred\x1b[0m\x1b[2J", "red"],
  ["a write to the clipboard", "a\x1b]52;c;aGk=\x07b", "ab"],
  ["a bell, a backspace and an eight-bit introducer", "a\x07\bb\x90c", "abc"],
  ["marks that reorder text", "pay \u202e001\u202c \u2066x\u2069", "pay 001 x"],
  ["half a surrogate pair", "a\ud83db", "ab"],
])("removes %s", (_, text, cleaned) => {
  expect(cleanText(text)).toBe(cleaned);
});

test("keeps other scripts and joined emoji", () => {
  expect(cleanText("東京 👩‍🔬 é")).toBe("東京 👩‍🔬 é");
});

test("text keeps its lines, and a line has none", () => {
  expect(cleanText("a\r\nb\rc\td")).toBe("a\nb\nc  d");
  expect(cleanLine(" a\r\n\nb\u2028c ")).toBe("a b c");
});

test("no control character survives, however sequences are nested", () => {
  const pieces = fc.constantFrom("\x1b", "[", "]", "52;", "2J", "\x07", "\x9b", "\x9d", "\\", "\r", "\0", "a");
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (text) => !/\p{Cc}/u.test(cleanLine(text))),
    { seed: 1 },
  );
});
