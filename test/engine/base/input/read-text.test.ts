import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readText } from "../../../../src/engine/base/input/read-text.js";
import { scratchDir } from "../../../support/scratch.js";

function fileOf(content: string | Buffer) {
  const path = join(scratchDir(), "notes.txt");
  writeFileSync(path, content);
  return path;
}

test("drops a byte-order mark, and keeps a replacement character that is really there", () => {
  expect(readText(fileOf("\uFEFFcafé \uFFFD"), 100)).toBe("café \uFFFD");
});

test.each([
  ["Latin-1", Buffer.from("one\ncafé", "latin1"), 2],
  ["UTF-16", Buffer.from("\uFEFFone", "utf16le"), 1],
  ["UTF-16 with no mark", Buffer.from("one", "utf16le"), 1],
])("refuses %s, naming the line", (_, bytes, line) => {
  expect(() => readText(fileOf(bytes), 100)).toThrow(`notes.txt, line ${line}: this is not UTF-8 text`);
});

test("reads a file at the limit, and refuses one byte more", () => {
  expect(readText(fileOf("1234"), 4)).toBe("1234");
  expect(() => readText(fileOf("12345"), 4)).toThrow("has 5 bytes, over the limit of 4");
});

test("refuses what is not a file", () => {
  expect(() => readText(join(scratchDir(), "absent"), 100)).toThrow("absent does not exist");
  expect(() => readText(scratchDir(), 100)).toThrow("is not a regular file");
});
