import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readAgyLimits } from "../../../src/sandbox/vendors/agy/limits.js";
import { scratchDir } from "../../support/scratch.js";
import { reading } from "./recordings.js";

const [resetsAt, resetsAtMs] = [1_798_000_000, 1_798_000_000_000];

test("Claude's windows come from its stream, while it is still allowed", () => {
  const unifiedWindows = { five_hour: { utilization: 0.2, resetsAt }, seven_day: { utilization: 0.93, resetsAt } };
  const run = reading("claude").stdout({
    type: "rate_limit_event",
    rate_limit_info: { status: "allowed", unifiedWindows },
  });
  expect(run.end(null).limits).toEqual([
    { window: "5h", usedShare: 0.2, resetsAtMs },
    { window: "week", usedShare: 0.93, resetsAtMs },
  ]);
});

test("Codex's come from its session file, where absurd figures are bounded", () => {
  const dir = scratchDir();
  const primary = { used_percent: 42, window_minutes: 300, resets_at: resetsAt };
  const secondary = { used_percent: 1e9, window_minutes: 10_080, resets_at: 1e300 };
  writeFileSync(
    join(dir, "rollout-t1.jsonl"),
    `${JSON.stringify({ payload: { type: "token_count", rate_limits: { primary, secondary } } })}\n`,
  );
  expect(reading("codex").stdout({ type: "thread.started", thread_id: "t1" }).end(null, dir).limits).toEqual([
    { window: "5h", usedShare: 0.42, resetsAtMs },
    { window: "week", usedShare: 1, resetsAtMs: null },
  ]);
});

test("agy's are the fullest bucket of each window", () => {
  const group = (remaining_fraction: number) => ({
    buckets: [{ window: "weekly", remaining_fraction, reset_time: "2027-01-02T00:00:00Z" }],
  });
  const reply = JSON.stringify({ command: { data: { groups: [group(0.25), group(1)] } } }, null, 1);
  expect(readAgyLimits(reply.split("\n"))).toEqual([
    { window: "weekly", usedShare: 0.75, resetsAtMs: Date.parse("2027-01-02") },
  ]);
  expect(readAgyLimits(["Unknown command"])).toEqual([]);
});
