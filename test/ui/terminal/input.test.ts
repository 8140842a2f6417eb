import { expect, onTestFinished, test, vi } from "vitest";
import { type Input, InputReader } from "../../../src/ui/terminal/input.js";

/** Each chunk arrives that many milliseconds after the last, and a silence follows. */
function read(...chunks: [afterMs: number, bytes: string][]) {
  const inputs: Input[] = [];
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const reader = new InputReader((more) => inputs.push(...more), Date.now);
  for (const [afterMs, bytes] of chunks) {
    vi.advanceTimersByTime(afterMs);
    reader.read(bytes);
  }
  vi.runAllTimers();
  return inputs;
}

test.each([
  ["\x1b[A", "up"],
  ["\x1bOB", "down"],
  ["\x1b[6~", "page-down"],
  ["\x1b[Z", "shift-tab"],
  ["\x1b[15;5~", "unknown"],
  ["\x1b", "esc"],
  ["\x1bOM", "enter"],
  ["\x1bOs", "3"],
  ["\x1bb", "unknown"],
  ["\x03", "ctrl-c"],
  ["🦉", "🦉"],
  ["\x1b[27u", "esc"],
  ["\x1b[27;129u", "esc"],
  ["\x1b[27;1:3u", "unknown"],
  ["\x1b[99;5u", "ctrl-c"],
  ["\x1b[99;3u", "unknown"],
  ["\x1b[47:63;2u", "?"],
  ["\x1b[57441;2u", "unknown"],
  ["\x1b[99999999999u", "unknown"],
  ["\x1b[27;5;122~", "ctrl-z"],
  ["\x1b[27;5;91~", "esc"],
  ["\x1b[27;2;78~", "N"],
  ["\x1b[27;2;9~", "shift-tab"],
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

test.each([
  ["\x1b[5", "~", ["page-up"]],
  ["\x1b", "[D", ["left"]],
  ["\x1b", "OD", ["left"]],
  ["\x1bO", "M", ["enter"]],
  ["\x1b", "v", ["esc", "v"]],
  ["\x1b", "\x1b", ["esc", "esc"]],
])("%j, and %j 20 ms later, is %j", (first, second, keys) => {
  expect(read([0, first], [20, second])).toEqual(keys.map((key) => ({ key, burst: false })));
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
