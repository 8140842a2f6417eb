// An agent chooses the text of its tool calls, and the engine's thread reads it.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { toolCallOf } from "../../src/record/transcripts/sources.js";
import { carriedBudget, watcherOf } from "../../src/record/transcripts/watched.js";
import { lateCallSteps } from "../../src/sandbox/vendors/shared/streams/late-calls.js";
import { toolEvents } from "../../src/sandbox/vendors/shared/streams/tool-line.js";
import { scratchDir } from "../support/scratch.js";
import { reading } from "./vendors/recordings.js";

afterEach(() => void vi.restoreAllMocks());

const many = <Item>(length: number, make: (index: number) => Item) => Array.from({ length }, (_, index) => make(index));

test("a call's arguments share one budget, and one is tried as JSON", () => {
  const parse = vi.spyOn(JSON, "parse");
  const [cube] = toolEvents("tool", { items: many(50, () => many(50, () => many(50, () => "{"))) });
  expect(parse).not.toHaveBeenCalled();
  expect(cube.text.split("{").length).toBeLessThan(400);
  toolEvents("tool", Object.fromEntries(many(50, (index) => [`a${index}`, "{}"])));
  expect(parse).toHaveBeenCalledOnce();
});

test("a search does not repeat a long list of domains", () => {
  const input = { queries: many(50, String), domains: many(50, (index) => `${"a".repeat(200)}${index}.com`) };
  expect(toolEvents("search", input)).toHaveLength(1);
});

test("no late call is made past the thousandth", () => {
  let made = 0;
  function* searches() {
    for (; made < 150; made++) yield toolEvents("search", { queries: many(50, String) });
  }
  const events = [...lateCallSteps(searches())].flat();
  expect([made, events.length, events.filter(({ isLate }) => isLate).length]).toEqual([19, 1001, 1000]);
});

test("a subagent's calls are worked out one at a time, after the run's ending", () => {
  const dir = scratchDir();
  mkdirSync(join(dir, "a/chats"), { recursive: true });
  const toolCalls = many(3, (index) => ({ name: "google_web_search", args: { query: `owls ${index}` } }));
  const lines = [{ kind: "subagent" }, { id: "1", type: "gemini", toolCalls }];
  writeFileSync(join(dir, "a/chats/b.jsonl"), lines.map((line) => JSON.stringify(line)).join("\n"));
  const { events, lateCalls } = reading("gemini").reader.end({ exitCode: 0, stopped: false }, dir);
  expect([events, [...lateCalls].map(({ length }) => length)]).toEqual([[], [1, 1, 1, 1]]);
});

const hosts = (from: number, count: number) => many(count, (index) => `h${from + index}.com`).join("+");

test.each([
  ["many parameters", `fetch https://a.com/?${many(16, (index) => `q=${hosts(200 * index, 200)}`).join("&")}`],
  ["many carriers", `fetch ${many(200, (index) => `a${index}.com/?q=${hosts(16 * index, 16)}`).join(" ")}`],
  ["one address repeated", `fetch ${"a.com ".repeat(5000)}`],
])("a fetch with %s has few addresses parsed", (_, line) => {
  const [watcher, budget] = [watcherOf(["b.com"]), carriedBudget()];
  const parse = vi.spyOn(URL, "parse");
  for (const address of toolCallOf(line).addresses) watcher(address, budget);
  expect(parse.mock.calls.length).toBeGreaterThan(0);
  expect(parse.mock.calls.length).toBeLessThan(600);
});
