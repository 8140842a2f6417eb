import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { vendorClis } from "../../../src/contract/contestant.js";
import { models, reading, recording, replay, shown } from "./recordings.js";

const recordedClis = ["claude", "codex", "gemini", "grok"] as const;
const bet = "$ bench bet --outcome Yes --confidence 0.62 --rationale 'Polls moved; $5 says so.'";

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

  test.each([
    ["codex", "search-live"],
    ["gemini", "web-search"],
  ] as const)("of %s shows a search by its query", (cli, name) => {
    expect(shown(replay(cli, name))).toContain("tool: search polls");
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
