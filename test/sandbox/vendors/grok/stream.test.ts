import { expect, test } from "vitest";
import { reading, recording, shown } from "../recordings.js";

test("without its log, the totals are a lower bound, and a cost of zero is unknown", () => {
  const lines = recording("grok", "success").stdout.map((line) => line.replace('_usd":0.005', '_usd":0'));
  const run = reading("grok").stdout(...lines);
  expect(run.end(0).usage).toEqual({
    inputTokens: 2400,
    cachedInputTokens: 400,
    outputTokens: 100,
    costUsd: null,
    isLowerBound: true,
  });
});

test("the transcript shows thoughts, a search on the vendor's side and a file's text", () => {
  const update = { type: "tool_call_update", status: "completed" };
  const run = reading("grok").stdout(
    ...["Polls ", "first."].map((data) => ({ type: "thought", data })),
    { type: "tool_call", toolName: "Web search:", rawInput: { variant: "WebSearch", backend: true } },
    { ...update, content: [], rawOutput: { action: { type: "search", query: "polls" } } },
    { type: "tool_call", toolName: "read_file", rawInput: { target_file: "notes", description: "Look" } },
    { ...update, content: [{ type: "content", content: { type: "text", text: "1→hi" } }], rawOutput: {} },
  );
  expect(shown(run.end(null))).toEqual([
    "thought: Polls first.",
    "tool: search polls",
    "tool: read notes",
    "tool-result: 1→hi",
  ]);
});
