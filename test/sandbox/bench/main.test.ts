import { expect, test } from "vitest";
import { benchRequestSchema } from "../../../src/contract/bench-protocol.js";
import { contestantWith, play, shell } from "../../support/runner.js";

const bet = ["bet", "--outcome", "Yes", "--confidence", "0.7", "--rationale", "r"];

function bench(args: string[]) {
  return contestantWith({ command: ["sh", "-c", 'bench "$@"; echo "exit $?"', "sh", ...args] });
}

test.each([
  [["market"], { cmd: "market" }],
  [["book"], { cmd: "book" }],
  [["history", "--outcome=No"], { cmd: "history", outcome: "No" }],
  [bet, { cmd: "bet", outcome: "Yes", confidence: 0.7, rationale: "r" }],
  [
    [
      "bet",
      "--outcome",
      "-3.5",
      "--confidence",
      "0",
      "--rationale",
      "- $84,000\né",
      "--max-price",
      ".5",
      "--quote",
      "-h",
    ],
    { cmd: "bet", outcome: "-3.5", confidence: 0, rationale: "- $84,000\né", max_price: 0.5, quote: "-h" },
  ],
])("bench %j sends its request and prints the result", async (args, request) => {
  const run = await play(bench(args));
  expect(run.requests).toEqual([request]);
  expect(benchRequestSchema.safeParse(run.requests[0]).success).toBe(true);
  expect(run.answer).toBe('{\n  "placed": true\n}\nexit 0');
});

test.each([
  [[], "a command is needed"],
  [["constructor"], 'no command "constructor"'],
  [["market", "--outcome", "Yes"], "no flag --outcome"],
  [["book", "Yes"], "belongs to no flag"],
  [bet.slice(0, -2), "needs --rationale"],
  [["bet", "--outcome", "--confidence", "1"], "--outcome needs a value"],
  [[...bet, "--confidence", "70"], "from 0 to 1"],
  [[...bet, "--confidence", ""], "from 0 to 1"],
  [[...bet, "--max-price", "0"], "above 0 and below 1"],
  [[...bet, "--max-price", "cheap"], "above 0 and below 1"],
])("bench %j is bad usage", async (args, complaint) => {
  const run = await play(bench(args));
  expect(run).toMatchObject({ answer: "exit 2", requests: [] });
  expect(run.textsOf("stderr")[0]).toContain(complaint);
});

test.each([[["--help"]], [["bet", "--help"]]])("bench %j explains every command", async (args) => {
  expect((await play(bench(args))).answer).toMatch(/bench market.*bench book.*bench history.*bench bet.*exit 0$/s);
});

test("a refusal is printed whole, with exit 1", async () => {
  const { answer } = await play(bench(bet), { launch: { bench: async () => ({ ok: false, error: "No sellers." }) } });
  expect(answer).toBe('{\n  "ok": false,\n  "error": "No sellers."\n}\nexit 1');
});

test("in a sweep it refuses", async () => {
  expect((await play(bench(bet), { launch: { bench: null } })).answer).toMatch(/"ok": false.*sweep.*exit 1$/s);
});

test("a login shell finds it, and a long result gets through a pipe", async () => {
  const launch = { bench: async () => ({ ok: true as const, result: "é".repeat(200_000) }) };
  const run = await play(shell("PATH=/usr/local/bin:/usr/bin bash -lc 'bench market | wc -m; bench market | true'"), {
    launch,
  });
  expect(run.events).toEqual([{ kind: "text", text: "200003" }]);
});
