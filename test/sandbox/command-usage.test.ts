import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { costOf } from "../../src/contract/pricing.js";
import { CommandReader } from "../../src/sandbox/command/command-reader.js";
import { openRunner } from "../../src/sandbox/open-runner.js";
import { contestantWith, runnerOptions } from "../support/runner.js";
import { scratchDir } from "../support/scratch.js";

const price = { input: 15, cachedInput: 1.5, output: 75 };

test.each([
  ["{", "it needs one JSON object"],
  ["[1]", "it needs one JSON object"],
  ["{}", "it has no input_tokens"],
  ['{"input_tokens": -1}', "input_tokens must be"],
  ['{"output_tokens": "9"}', "output_tokens must be"],
  ['{"cost_usd": -0.01}', "cost_usd must be"],
  ['{"cost_usd": 1e999}', "cost_usd must be"],
  ['{"cost_usd": 1000.01}', "over $1,000"],
  ['{"output_tokens": 14000000}', "over $1,000"],
])("BENCH_USAGE %s is noted and ignored, so the line before it counts, as a lower bound", (json, note) => {
  const reader = new CommandReader(price);
  for (const cost of [9, 0.04])
    reader.stderr(`BENCH_USAGE {"input_tokens": 1200, "output_tokens": 90, "cost_usd": ${cost}}`);
  expect(reader.stderr(`BENCH_USAGE ${json}`).at(-1)).toEqual({ kind: "note", text: expect.stringContaining(note) });
  expect(reader.end({ exitCode: 0, stopped: false }).ending.usage).toEqual({
    isLowerBound: true,
    inputTokens: 1200,
    outputTokens: 90,
    costUsd: 0.04,
  });
});

const whole = '{"input_tokens": 1200, "output_tokens": 90}';

test.each([
  ["ends well", ["{", whole], 0, undefined],
  ["gives only a cost", ['{"cost_usd": 0.04}'], 0, undefined],
  ["is stopped", [whole], null, true],
  ["crashes", [whole], 3, true],
  ["exits 75", [whole], 75, true],
  ["leaves out its output", ['{"input_tokens": 1200}'], 0, true],
  ["leaves its cached tokens out of its input", [whole.replace("{", '{"cached_input_tokens": 5000, ')], 0, true],
])("whether the usage of a program that %s is a lower bound", (_, lines, exitCode, isLowerBound) => {
  const reader = new CommandReader(price);
  for (const json of lines) reader.stderr(`BENCH_USAGE ${json}`);
  expect(reader.end({ exitCode, stopped: exitCode === null }).ending.usage.isLowerBound).toBe(isLowerBound);
});

test("a run's own cost comes first, then its tokens at the price, and otherwise it is unknown", () => {
  const tokens = { inputTokens: 1_000_000, cachedInputTokens: 600_000, outputTokens: 100_000, costUsd: null };
  expect(costOf(tokens, price)).toBeCloseTo(0.4 * 15 + 0.6 * 1.5 + 0.1 * 75, 9);
  expect(costOf({ ...tokens, costUsd: 2 }, price)).toBe(2);
  expect(costOf(tokens, null)).toBeNull();
  expect(costOf({ inputTokens: null, outputTokens: null, costUsd: null }, price)).toBeNull();
});

test("doctor names the path that a command needs and its sandbox lacks", async () => {
  const dir = scratchDir();
  const [venv, python, script] = [join(dir, "venv"), join(dir, "python"), join(dir, "agent.py")];
  for (const folder of [venv, python]) mkdirSync(join(folder, "bin"), { recursive: true });
  for (const file of [script, join(python, "bin/python3")]) writeFileSync(file, "#!/bin/sh\n", { mode: 0o755 });
  symlinkSync(join(python, "bin/python3"), join(venv, "bin/python"));
  chmodSync(dir, 0o755);
  const diagnosis = (command: string[], mounts: string[]) =>
    openRunner(runnerOptions()).agent(contestantWith({ command, mounts })).diagnose(new AbortController().signal);

  expect(await diagnosis(["sh", "/typo.py"], [])).toMatchObject({ ok: false, detail: "/typo.py does not exist." });
  expect((await diagnosis(["sh", "agent.py"], [dir])).remedy).toContain("give its full path");
  expect((await diagnosis(["sh", script], [])).remedy).toContain(`add "${dir}" to`);
  expect(await diagnosis([join(venv, "bin/python"), script], [venv, script])).toMatchObject({
    detail: `${python}/bin/python3, which ${venv}/bin/python needs, is not visible in the sandbox.`,
    remedy: expect.stringContaining(`add "${python}" to`),
  });
  expect(
    await diagnosis([join(venv, "bin/python"), script, "--route", "/v1/chat", "https://x.example/a.js"], [dir]),
  ).toBeNull();
});
