import { expect, test } from "vitest";
import { placeOfWords, spellingsIn } from "../../src/text/words.js";

test.each([
  ["Özil, OZIL and O\u0308zil", "ozil", ["Özil", "OZIL", "O\u0308zil"]],
  ["(Straße) cafe\u0301!", "strasse cafe", ["Straße", "cafe\u0301"]],
  ["see Séaled.json.", "sealed.json", ["Séaled.json"]],
  ["明日の東京は晴れ", "東京", ["東京"]],
  ["a party", "art", []],
])("%s spells %s", (text, words, spellings) => {
  expect(spellingsIn(text, words.split(" "))).toEqual(spellings);
});

test.each(["", "ß", "ßßßßßßßßß ", "e\u0301".repeat(40), "🎲 ½ "])("a word is placed after %j", (lead) => {
  const line = `${lead}. Özil plays`;
  expect(placeOfWords(line, "ozil plays")).toBe(line.indexOf("Ö"));
  expect(placeOfWords(line, "zil")).toBe(-1);
});
