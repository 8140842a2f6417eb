import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchDir } from "../../../support/scratch.js";
import { reading, recording } from "../recordings.js";

describe("Codex's session file", () => {
  const session = readFileSync(join(import.meta.dirname, "fixtures/session.jsonl"), "utf8");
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
