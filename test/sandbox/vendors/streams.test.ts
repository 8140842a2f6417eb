import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { vendorClis } from "../../../src/contract/contestant.js";
import { scratchDir } from "../../support/scratch.js";
import { models, reading, recordedAtMs, recording, replay } from "./recordings.js";

const recordedClis = ["claude", "codex", "gemini", "grok"] as const;
const bet = "$ bench bet --outcome Yes --confidence 0.62 --rationale 'Polls moved; $5 says so.'";
const shown = (run: { events: { kind: string; text: string }[] }) =>
  run.events.filter(({ kind }) => kind !== "stderr").map(({ kind, text }) => `${kind}: ${text}`);

describe("a successful run", () => {
  test.each([...recordedClis.map((cli) => [cli, "success"] as const), ["grok", "success-streaming-json"] as const])(
    "of %s (%s) reads as a command, its output and the answer",
    (cli, name) => {
      const run = replay(cli, name);
      expect(shown(run)).toEqual([
        `tool: ${bet}`,
        expect.stringMatching(/^tool-result: (exit: 0\n)?\{"ok":true,"filled":100,"price":0.55\}$/),
        "text: Bet placed on Yes.",
      ]);
      expect(run.answer).toBe("Bet placed on Yes.");
    },
  );

  // Each of the mock's two replies took 1,000 fresh and 200 cached tokens, and gave 50 with the thinking.
  test.each([
    ["claude", 0.0251, models.claude],
    ["codex", null, null],
    ["gemini", null, models.gemini],
    ["grok", 0.005, models.grok],
  ] as const)("of %s counts cached and thinking tokens, and has a cost of %s", (cli, costUsd, reportedModel) => {
    expect(replay(cli, "success")).toMatchObject({
      usage: { inputTokens: 2400, outputTokens: 100, costUsd },
      reportedModel,
    });
  });

  test("takes Claude's version from its stream", () => {
    expect(replay("claude", "success").cliVersion).toBe("2.1.358");
  });

  test("has an unknown cost where Grok says zero", () => {
    const lines = recording("grok", "success").stdout.map((line) => line.replace('_usd":0.005', '_usd":0'));
    const run = reading("grok").stdout(...lines);
    expect(run.end(0).usage).toEqual({ inputTokens: 2400, outputTokens: 100, costUsd: null });
  });

  test.each([
    ["codex", "search-live"],
    ["gemini", "web-search"],
  ] as const)("of %s shows a search by its query", (cli, name) => {
    expect(shown(replay(cli, name))).toContain("tool: search polls");
  });

  test("of Grok shows thoughts, a search on the vendor's side and a file's text", () => {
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

  test("answers with what Gemini said after its last tool call", () => {
    const [init = "", prompt = "", ...rest] = recording("gemini", "empty-answer").stdout;
    const run = reading("gemini").stdout(init, prompt, { type: "message", role: "assistant", content: "Hm." }, ...rest);
    expect(run.end(0)).toMatchObject({ exit: "finished", answer: "" });
  });
});

describe("the model that answered", () => {
  test.each([
    ["claude", "flagged-switches-model", "claude-opus-4-8"],
    ["claude", "other-model-served", "claude-other-1"],
    ["codex", "other-model-served", "gpt-other-1"],
    ["gemini", "other-model-served", "gemini-other-1"],
    ["grok", "other-model-served", "grok-other-1"],
  ] as const)("in %s %s is %s, and is flagged", (cli, name, reportedModel) => {
    expect(replay(cli, name)).toMatchObject({ reportedModel, modelSwitched: true });
  });

  const says = (model: string, parent_tool_use_id: string | null = null) => ({
    type: "assistant",
    message: { model, content: [{ type: "text", text: `I am ${model}` }] },
    parent_tool_use_id,
  });

  test("stays flagged after a switch back", () => {
    const run = reading("claude").stdout(says("claude-opus-4-8"), says(models.claude));
    expect(run.end(null)).toMatchObject({ reportedModel: "claude-opus-4-8", modelSwitched: true });
  });

  test("is not a subagent's, and nor is the answer", () => {
    const run = reading("claude").stdout(says(models.claude), says("claude-haiku-4-5", "toolu_1"));
    expect(run.end(null)).toMatchObject({ modelSwitched: false, answer: `I am ${models.claude}` });
  });

  test("is not taken from an echo of the request", () => {
    expect(replay("claude", "no-login").reportedModel).toBeNull();
    expect(replay("gemini", "http-500").reportedModel).toBeNull();
  });
});

describe("a run that is killed before its result", () => {
  const cutShort = (cli: (typeof recordedClis)[number]) =>
    reading(cli).stdout(...recording(cli, "success").stdout.slice(0, -1));

  test.each(recordedClis)("keeps what %s had said", (cli) => {
    const run = cutShort(cli).end(null);
    expect(run).toMatchObject({ exit: "stopped", failure: null, answer: "Bet placed on Yes." });
    expect(shown(run).at(-1)).toBe("text: Bet placed on Yes.");
  });

  test("keeps Grok's tokens, and leaves its model unreported", () => {
    expect(cutShort("grok").end(null)).toMatchObject({
      reportedModel: null,
      modelSwitched: false,
      usage: { inputTokens: 2400, outputTokens: 100, costUsd: null },
    });
  });

  test("has unknown usage if none had arrived", () => {
    expect(replay("gemini", "killed").usage).toEqual({ inputTokens: null, outputTokens: null, costUsd: null });
  });
});

describe("Codex's session file", () => {
  const session = readFileSync(join(import.meta.dirname, "codex/fixtures/session.jsonl"), "utf8");
  const started = { type: "thread.started", thread_id: "t1" };

  function sessionsWith(make: (file: string) => void) {
    const dir = scratchDir();
    mkdirSync(join(dir, "2026/12/25"), { recursive: true });
    make(join(dir, "2026/12/25/rollout-2026-12-25T11-10-05-t1.jsonl"));
    return dir;
  }

  test("gives a killed run its model and tokens", () => {
    const dir = sessionsWith((file) => writeFileSync(file, `${session}{"type":"token_usage_record","payl`));
    expect(reading("codex").stdout(started).end(null, dir)).toMatchObject({
      reportedModel: "gpt-6-luna",
      usage: { inputTokens: 2400, outputTokens: 100, costUsd: null },
    });
  });

  test("cannot hide a switch that the stream showed", () => {
    const dir = sessionsWith((file) => writeFileSync(file, session));
    const run = reading("codex").stdout(...recording("codex", "other-model-served").stdout, started);
    expect(run.end(0, dir)).toMatchObject({ reportedModel: "gpt-other-1", modelSwitched: true });
  });

  test("cannot excuse the agent", () => {
    const forged = JSON.stringify({ type: "turn.failed", error: { message: "You’ve hit your usage limit." } });
    const dir = sessionsWith((file) => writeFileSync(file, `${forged}\n`));
    expect(reading("codex").stdout(started).end(null, dir).failure).toBeNull();
  });

  test("is not followed if it is a link", () => {
    const outside = join(scratchDir(), "other.jsonl");
    writeFileSync(outside, session);
    const dir = sessionsWith((file) => symlinkSync(outside, file));
    expect(reading("codex").stdout(started).end(null, dir).reportedModel).toBeNull();
  });
});

describe("whatever a reader does not understand", () => {
  test.each(vendorClis)("is kept by %s as it came", (cli) => {
    const lines = ['{"type":"novelty","event":"novelty"}', '{"type":"result","is_er', "plain words", "null", "[]"];
    const run = reading(cli).stdout(...lines);
    expect(run.end(null).events).toEqual(lines.map((text) => ({ kind: "unknown", text })));
  });

  test.each(recordedClis)("never makes %s's reader throw", (cli) => {
    const lines = recording(cli, "success").stdout;
    fc.assert(
      fc.property(fc.nat(60), fc.jsonValue(), (position, value) => {
        const spoil = (line: string) => {
          let seen = 0;
          return JSON.stringify(JSON.parse(line, (_, own) => (seen++ === position ? value : own)));
        };
        const run = reading(cli).stdout(...lines.map(spoil));
        expect(typeof run.end(0).answer).toBe("string");
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test("does not split a word between two events", () => {
    const pieces = ["one sk-ab", "cdef\ntwo ", "sk-gh", "ij"];
    const run = reading("gemini").stdout(...pieces.map((content) => ({ type: "message", role: "assistant", content })));
    expect(shown(run.end(null))).toEqual(["text: one sk-abcdef", "text: two sk-ghij"]);
  });
});

describe("Antigravity, as documented", () => {
  const init = (model: string) => ({ event: "init", init: { model } });
  const step = (step_update: object) => ({ event: "step_update", step_update });
  const command = { step_index: 1, step_type: "tool", tool_name: "run_command" };
  const parameters = { CommandLine: "bench market", Cwd: "/home/agent/work" };
  const success = { status: "SUCCESS", response: "Done.", usage: { input_tokens: 900, output_tokens: 40 } };

  test("plays a turn", () => {
    const run = reading("agy")
      .stdout(init("Gemini 3.1 Pro (High)"), step({ ...command, state: "ACTIVE", tool_info: { parameters } }))
      .stdout(step({ ...command, state: "DONE", tool_info: { parameters, output: "{}" } }))
      .stdout(...["Do", "ne."].map((text_delta) => step({ step_index: 2, step_type: "agent_response", text_delta })))
      .stdout({ event: "result", result: success })
      .end(0);
    expect(shown(run)).toEqual(["tool: $ bench market", "tool-result: {}", "text: Done."]);
    expect(run).toMatchObject({
      exit: "finished",
      answer: "Done.",
      modelSwitched: false,
      usage: { inputTokens: 900, outputTokens: 40, costUsd: null },
    });
  });

  test("is flagged when it runs a Flash model", () => {
    expect(reading("agy").stdout(init("gemini-3.5-flash-low")).end(null).modelSwitched).toBe(true);
  });

  test("reports a spent quota with its reset time", () => {
    const run = reading("agy")
      .stdout(step({ ...command, state: "DONE" }))
      .stderr("error: Individual quota reached. Please upgrade your subscription. Resets in 141h12m59s.")
      .stderr('AGY_ERROR: {"short_error":"Out of luck","status":"RESOURCE_EXHAUSTED","error_code":429}');
    const resetsAtMs = recordedAtMs + (141 * 3600 + 12 * 60 + 59) * 1000;
    expect(run.end(3).failure).toMatchObject({ cause: "usage-limit", resetsAtMs });
  });

  test("reports a withdrawn model, however long the list of others", () => {
    const run = reading("agy")
      .stderr(
        'error: invalid model selection (--model "gemini-3.1-pro-high"): model is not recognized as a known model',
      )
      .stderr(...Array.from({ length: 20 }, (_, i) => `  Gemini 3.${i} Flash (High)`));
    expect(run.end(1).failure?.cause).toBe("model");
  });

  test("reports a missing login", () => {
    const run = reading("agy").stderr("authentication required. Run 'agy' to log in, then retry.");
    expect(run.end(1).failure?.cause).toBe("login");
  });

  test("is not healthy for exiting 0 in silence", () => {
    expect(reading("agy").end(0)).toMatchObject({ exit: "crashed", failure: { cause: "sandbox" } });
  });

  test("is not excused by its own time limit", () => {
    const result = { status: "ERROR", error: "timeout waiting for response", finished_reason: "print_timeout" };
    expect(reading("agy").stdout({ event: "result", result }).end(3).failure).toBeNull();
  });
});
