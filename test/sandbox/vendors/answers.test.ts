import { describe, expect, test } from "vitest";
import { type VendorCli, vendorClis } from "../../../src/contract/contestant.js";
import { answerIn } from "../../support/answers.js";
import { play } from "../../support/runner.js";
import { models, reading } from "./recordings.js";
import { standIn } from "./stand-in.js";

const answerOf = (yes: number) => ({ forecasts: [{ id: "7", probabilities: { "St. Ann": yes } }] });
const [draft, final] = [0.2, 0.9].map((yes) => JSON.stringify(answerOf(yes))) as [string, string];
/** The final answer, cut inside a string. */
const pieces = [final.slice(0, 48), final.slice(48)];

let lastId = 0;
const anthropic = (id: number, content: object, parent_tool_use_id: string | null = null) => ({
  type: "assistant",
  message: { id: `msg_${id}`, model: models.claude, content: [content] },
  parent_tool_use_id,
});
const step = (step_update: object) => ({ event: "step_update", step_update });
const item = (fields: object) => ({ type: "item.completed", item: fields });

interface Dialect {
  /** One message, in pieces. */
  say(...pieces: string[]): object[];
  /** A tool call whose argument and output are both the text. */
  tool(text: string): object[];
  /** Thinking, and a subagent's words, where the CLI prints them. */
  asides(text: string): object[];
  /** A successful result, with its copy of the text if it has one. */
  result(text: string): object;
}

const dialects: Record<VendorCli, Dialect> = {
  claude: {
    say(...texts) {
      const id = ++lastId;
      return texts.map((text) => anthropic(id, { type: "text", text }));
    },
    tool: (text) => [
      anthropic(++lastId, { type: "tool_use", name: "Bash", input: { command: text } }),
      { type: "user", message: { content: [{ type: "tool_result", content: text }] } },
    ],
    asides: (text) => [
      anthropic(++lastId, { type: "thinking", thinking: text }),
      anthropic(++lastId, { type: "text", text }, "toolu_1"),
      { type: "user", message: { content: [{ type: "text", text }] } },
    ],
    result: (result) => ({ type: "result", subtype: "success", is_error: false, result }),
  },
  codex: {
    say: (...texts) => [item({ type: "agent_message", text: texts.join("") })],
    tool: (text) => [item({ type: "command_execution", command: text, aggregated_output: text })],
    asides: (text) => [
      item({ type: "reasoning", text }),
      item({ type: "collab_tool_call", tool: "spawn_agent", prompt: text }),
    ],
    result: () => ({ type: "turn.completed" }),
  },
  agy: {
    say(...texts) {
      const step_index = ++lastId;
      return texts.map((text_delta) => step({ step_index, step_type: "agent_response", text_delta }));
    },
    tool: (text) => [step({ step_index: ++lastId, step_type: "tool", state: "DONE", tool_info: { output: text } })],
    asides: (text_delta) =>
      ["user_input", "checkpoint"].map((step_type) => step({ step_index: ++lastId, step_type, text_delta })),
    result: (response) => ({ event: "result", result: { status: "SUCCESS", response } }),
  },
  gemini: {
    say: (...texts) => texts.map((content) => ({ type: "message", role: "assistant", content, delta: true })),
    tool: (text) => [
      { type: "tool_use", tool_id: "1", tool_name: "run_shell_command", parameters: { command: text } },
      { type: "tool_result", tool_id: "1", output: text },
    ],
    asides: (content) => [{ type: "message", role: "user", content }],
    result: () => ({ type: "result", status: "success" }),
  },
  grok: {
    say: (...texts) => [
      ...texts.map((data) => ({ type: "text", data })),
      { type: "usage", usage: { input_tokens: 1 } },
    ],
    tool: (text) => [
      { type: "tool_call", toolName: "run_terminal_command", rawInput: { command: text } },
      { type: "tool_call_update", status: "completed", rawOutput: { output_for_prompt: text } },
    ],
    asides: (data) => [
      { type: "thought", data },
      { type: "tool_call", toolCallId: "2", toolName: "spawn_subagent" },
      { type: "text", data },
      { type: "tool_call_update", toolCallId: "2", status: "completed" },
    ],
    result: () => ({ type: "end", stopReason: "end_turn" }),
  },
};

describe.each(vendorClis)("the answer of %s", (cli) => {
  const { say, tool, asides, result } = dialects[cli];
  const run = (...lines: (object | object[])[]) => reading(cli).stdout(...lines.flat());
  const found = (...lines: (object | object[])[]) => answerIn(run(...lines).end(0).answer);

  test("is read from all the pieces of a message, though the result repeats only the first", () => {
    expect(found(say(...pieces), result(pieces[0]))).toEqual(answerOf(0.9));
    expect(found(say(draft, " No, rather: ", final), result(draft))).toEqual(answerOf(0.9));
  });

  test("outlasts later remarks, tool calls and results", () => {
    const remark = 'The task has ended, and my "forecasts" stand.';
    const lines = [say(final), result(final), tool("ls"), say(remark), tool("ls"), say("Bye."), result("Bye.")];
    expect(found(...lines)).toEqual(answerOf(0.9));
    expect(run(...lines).end(0).exit).toBe("finished");
  });

  test("outlasts more later talk than an answer may hold", () => {
    const talk = Array.from({ length: 6 }, () => [...tool("ls"), ...say("Hm. ".repeat(250_000))]);
    expect(found(say(final), ...talk)).toEqual(answerOf(0.9));
  });

  test("stands when the run is stopped in a later tool call", () => {
    expect(answerIn(run(say(final), tool("sleep 999")[0]).end(null).answer)).toEqual(answerOf(0.9));
  });

  test("is replaced by a later one, unless that is cut off", () => {
    expect(found(say(draft), tool("ls"), say(final), result(final))).toEqual(answerOf(0.9));
    expect(found(say(draft), tool("ls"), say(pieces[0]))).toEqual(answerOf(0.2));
  });

  test("is never put together from two messages", () => {
    expect(found(say('{"forecasts": ['), tool("ls"), say('{"id": "forecasts"}]}'))).toBeNull();
  });

  test("is never a tool's output, a thought or a subagent's words, and those are not shown as its text", () => {
    const lines = [tool(draft), asides(draft), say("Done."), result("Done.")];
    expect(found(...lines)).toBeNull();
    expect(found(say(final), ...lines)).toEqual(answerOf(0.9));
    const { events } = run(...lines).end(0);
    expect(events.filter(({ kind }) => kind === "text")).toEqual([{ kind: "text", text: "Done." }]);
  });

  test("may come in a turn after the first result, whose end is then awaited", () => {
    const resumed = run(say("Waiting."), result("Waiting."));
    expect(resumed.reader.hasResult()).toBe(true);
    expect(resumed.stdout(...say(final)).reader.hasResult()).toBe(false);
    expect(answerIn(resumed.stdout(result(final)).end(0).answer)).toEqual(answerOf(0.9));
  });
});

test.each(["claude", "agy"] as const)("an answer that is only in %s's result is read, and shown once", (cli) => {
  const { say, result } = dialects[cli];
  const { answer, events } = reading(cli)
    .stdout(...say("Here it is."), result(final), result(final))
    .end(0);
  expect(answerIn(answer)).toEqual(answerOf(0.9));
  expect(events.map(({ text }) => text)).toEqual(["Here it is.", final]);
});

test("a turn that begins after a result is not ended as a lingering CLI would be", async () => {
  const { say, result } = dialects.claude;
  const print = (...lines: object[]) => `cat <<'END'\n${lines.map((line) => JSON.stringify(line)).join("\n")}\nEND\n`;
  const first = print(...say(draft), result(draft), { type: "system", subtype: "init" });
  const { contestant, env } = standIn("claude", `${first}sleep 3.3\n${print(...say(final), result(final))}`);
  const { exit, answer } = await play(contestant, { env });
  expect([exit, answerIn(answer)]).toEqual(["finished", answerOf(0.9)]);
});
