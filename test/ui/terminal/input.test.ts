import { expect, test } from "vitest";
import { type Input, InputReader } from "../../../src/ui/terminal/input.js";

/** Each chunk arrives that many milliseconds after the last. */
function read(...chunks: [afterMs: number, bytes: string][]) {
  const inputs: Input[] = [];
  let nowMs = 0;
  const reader = new InputReader(
    (more) => inputs.push(...more),
    () => nowMs,
  );
  for (const [afterMs, bytes] of chunks) {
    nowMs += afterMs;
    reader.read(bytes);
  }
  return inputs;
}

test.each([
  ["\x1b[A", "up"],
  ["\x1bOB", "down"],
  ["\x1b[6~", "page-down"],
  ["\x1b[Z", "shift-tab"],
  ["\x1b[15;5~", "unknown"],
  ["\x1b", "esc"],
  ["\x03", "ctrl-c"],
  ["🦉", "🦉"],
])("%j is %s", (bytes, key) => {
  expect(read([0, bytes])).toEqual([{ key, burst: false }]);
});

test("a key that follows another faster than anyone types is part of a burst", () => {
  expect(read([0, "a"], [2, "\r"], [80, "\r"]).map((input) => "key" in input && input.burst)).toEqual([
    false,
    true,
    false,
  ]);
});

test("a sequence that is split on the way is still one key", () => {
  expect(read([0, "\x1b[5"], [50, "~"])).toEqual([{ key: "page-up", burst: false }]);
});

test("a huge paste is cut short, and its end is still found", () => {
  const piece: [number, string] = [1, "x".repeat(60_000)];
  expect(read([0, "\x1b[200~"], piece, piece, [1, "\x1b[20"], [1, "1~"], [100, "j"])).toEqual([
    { pasted: "x".repeat(10_000) },
    { key: "j", burst: false },
  ]);
});

test("a paste that never ends does not lock the keyboard", () => {
  expect(read([0, "\x1b[200~abc"], [5000, "q"])).toEqual([{ key: "q", burst: false }]);
});
