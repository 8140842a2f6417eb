import { expect, test } from "vitest";
import { reading, replay, shown } from "./recordings.js";

const claudeCall = (name: string, input: object, type = "tool_use") =>
  shown(
    reading("claude")
      .stdout({ type: "assistant", message: { content: [{ type, name, input }] } })
      .end(null),
  );

test.each<[string, object, string]>([
  ["Bash", { description: "Look", command: "cat <<E\n{}\nE" }, "$ cat <<E {} E"],
  ["Edit", { old_string: "a", file_path: "/tmp/a.py" }, "write /tmp/a.py"],
  ["Grep", { path: "/tmp", pattern: "owls" }, "find owls"],
  ["TodoWrite", { todos: ["Read", "Bet"].map((content) => ({ status: "pending", content })) }, "plan Read; Bet"],
  ["mcp__odds__get", { request: '{"limit": 3, "url": "https://a.test"}' }, "odds.get https://a.test"],
  ["Unheard", { limit: 3, items: [{ name: "owls" }] }, "Unheard owls"],
  ["Unheard", { limit: 3 }, "Unheard"],
  ["WebFetch", { prompt: "Read", urls: ["https://a.test", "https://b.test"] }, "fetch https://a.test; https://b.test"],
])("a call of %s with %j is one line of words", (name, input, line) => {
  expect(claudeCall(name, input)).toEqual([`tool: ${line}`]);
});

test("a search on the vendor's side is a search", () => {
  expect(claudeCall("web_search", { query: "owls" }, "server_tool_use")).toEqual(["tool: search owls"]);
});

test("agy's searches and fetches are shown once, when their arguments are known", () => {
  const step = (step_index: number, tool_name: string, state: string, tool_info?: object) => ({
    event: "step_update",
    step_update: { step_index, step_type: "tool", tool_name, state, tool_info },
  });
  const run = reading("agy").stdout(
    step(1, "search_web", "ACTIVE"),
    step(1, "search_web", "DONE", { parameters: { domain: "a.test", query: "owls" } }),
    step(2, "read_url_content", "ACTIVE", { parameters: { Url: "https://a.test" } }),
    step(2, "read_url_content", "DONE", { parameters: { Url: "https://a.test" } }),
  );
  expect(shown(run.end(null))).toEqual(["tool: search owls site:a.test", "tool: fetch https://a.test"]);
});

test("Gemini's banner is left out, and its other complaints are kept", () => {
  const run = reading("gemini").stderr("YOLO mode is enabled. All tool calls will be automatically approved.", "Oh.");
  expect(run.end(null).events).toEqual([{ kind: "stderr", text: "Oh." }]);
  expect(replay("gemini", "success").events[0]).toMatchObject({ kind: "tool" });
});

test("only Claude's first line names its version", () => {
  const init = (claude_code_version: string) => ({ type: "system", subtype: "init", claude_code_version });
  expect(reading("claude").stdout(init("2.1.358"), init("9.9.9")).end(null).cliVersion).toBe("2.1.358");
});
