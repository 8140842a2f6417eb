import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { RunPriority } from "../../../src/sandbox/cpu/priority.js";
import { childrenOf } from "../../../src/sandbox/process-tree.js";
import { readOrEmpty } from "../../../src/sandbox/read-or-empty.js";
import { until } from "../../support/processes.js";
import { scratchDir } from "../../support/scratch.js";

const hasAutogroups = readOrEmpty("/proc/sys/kernel/sched_autogroup_enabled").trim() === "1";

/** A shell in a session of its own stands for the gate, and its child for the agent. */
async function gated() {
  const { pid = 0 } = spawn("sh", ["-c", "sleep 100 & wait"], { detached: true, stdio: "ignore" });
  onTestFinished(() => void process.kill(-pid, "SIGKILL"));
  const agentPid = await until(() => childrenOf(pid)[0]);
  return { agentPid, priority: new RunPriority(pid, [], false) };
}

test.each([
  [12, Math.min(getPriority() + 10, 19)],
  [33, 19],
])("a run with %i waiting threads has the nice value %i", async (threads, nice) => {
  const { agentPid, priority } = await gated();
  priority.review({ lengthMs: 500, cpuWaitMs: threads * 500 } as never);
  expect(getPriority(agentPid)).toBe(nice);
});

test.skipIf(!hasAutogroups).each([
  ["five new sessions beside a late engine", 5, 1000, 6, ["sessions"]],
  ["four", 4, 1000, 6, []],
  ["many, beside an engine that is on time", 20, 100, 100, []],
  ["five, across one suspend", 5, 60_000, 1, []],
])("the bound on sessions, with %s", async (_, sessions, everyMs, inspections, breaches) => {
  const { priority } = await gated();
  const procDir = scratchDir();
  for (let pid = 1; pid <= sessions; pid++) {
    mkdirSync(join(procDir, String(pid)));
    writeFileSync(join(procDir, String(pid), "autogroup"), `/autogroup-${pid} nice 0\n`);
  }
  let nowMs = performance.now();
  const clock = vi.spyOn(performance, "now").mockImplementation(() => nowMs);
  onTestFinished(() => clock.mockRestore());
  const found = Array.from({ length: inspections }, () => {
    nowMs += everyMs;
    return priority.inspect(procDir);
  });
  expect(found.at(-1)).toEqual(breaches);
});
