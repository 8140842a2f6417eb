import { describe, expect, test } from "vitest";
import { isVendorsReply } from "../../../src/sandbox/vendors/shared/streams/classify.js";
import { reading, recording } from "./recordings.js";

describe.each(["claude", "codex", "gemini", "grok"] as const)("%s", (cli) => {
  test("has a tool running from its call to its result, which is not the model's data", () => {
    const { stdout } = recording(cli, cli === "grok" ? "success-streaming-json" : "success");
    const { progress } = reading(cli).stdout(...stdout);
    const phases = progress.map(({ isFromModel, isToolRunning }) => (isToolRunning ? "t" : isFromModel ? "m" : "e"));
    expect(phases.join("")).toMatch(/^m*t+em+$/);
  });

  test.each(["silent-server", "http-500"])("makes no progress in all that it prints for %s", (name) => {
    const { stdout, stderr } = recording(cli, name);
    const run = reading(cli).stdout(...stdout);
    expect(run.stderr(...stderr).progress).toEqual([]);
  });
});

test("Claude's pings are not the model's data, and its partial messages are", () => {
  const partial = (type: string) => reading("claude").stdout({ type: "stream_event", event: { type } }).progress;
  expect([partial("ping"), partial("content_block_delta")]).toEqual([
    [],
    [{ isFromModel: true, isToolRunning: false }],
  ]);
});

test("Codex's plan is no running tool", () => {
  const item = { id: "item_0", type: "todo_list", items: [{ text: "Research" }] };
  const { progress } = reading("codex").stdout({ type: "item.started", item });
  expect(progress).toEqual([{ isFromModel: true, isToolRunning: false }]);
});

test("of two tools at once, the one that is left still runs", () => {
  const call = (tool_id: string) => ({ type: "tool_use", tool_id, tool_name: "web_fetch", parameters: {} });
  const { progress } = reading("gemini").stdout(call("a"), call("b"), { type: "tool_result", tool_id: "b" });
  expect(progress.at(-1)).toEqual({ isFromModel: false, isToolRunning: true });
});

test.each([
  ["no connection", false],
  ["stream disconnected before completion: idle timeout waiting for SSE", false],
  ["Error: exception TypeError: fetch failed sending request", false],
  ["We’re currently experiencing high demand, which may cause temporary errors.", true],
  ["stream disconnected before completion: Rate limit reached", true],
  ["HTTP 504", true],
])("that a server replied with %j is %s", (message, isReply) => {
  expect(isVendorsReply({ message })).toBe(isReply);
});

test.each([
  ["claude", { type: "assistant", message: { content: [{ type: "tool_use", id: "a", name: "Agent", input: {} }] } }],
  ["codex", { type: "item.started", item: { id: "a", type: "collab_tool_call", tool: "wait" } }],
  ["gemini", { type: "tool_use", tool_id: "a", tool_name: "invoke_agent", parameters: {} }],
  ["grok", { type: "tool_call", toolCallId: "a", toolName: "spawn_subagent", rawInput: {} }],
] as const)("%s's wait for a subagent is a wait for its vendor, and no running tool", (cli, call) => {
  expect(reading(cli).stdout(call).progress.at(-1)).toEqual({ isFromModel: true, isToolRunning: false });
});

test.each([
  ["connections that fail at once are an outage", 20, "vendor-outage"],
  ["requests that each hang are a silence, which the engine judges", 61, undefined],
])("%s", (_, gapSeconds, cause) => {
  const retry = { type: "error", message: "Reconnecting... waiting for network" };
  const run = reading("codex").stdout(retry).at(gapSeconds).stdout(retry);
  expect(run.end(null).failure?.cause).toBe(cause);
});
