// Plain files stand in for the kernel's counters, as Linux 6.1 and 6.12 move them. test/host has the real ones.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { RunLimits } from "../../../src/sandbox/cgroups/run-limits.js";
import { scratchDir } from "../../support/scratch.js";

const mib = 1024 * 1024;
const made: RunLimits[] = [];
let serviceDir: string;

beforeEach(() => {
  serviceDir = scratchDir();
  vi.useFakeTimers();
});
afterEach(() => {
  for (const limits of made.splice(0)) limits.release();
  vi.runAllTimers().useRealTimers();
});

function runWith({ usedMib = 1, tasks = 1, cachedMib = 0 } = {}) {
  const dir = scratchDir();
  mkdirSync(join(dir, "agent"));
  const write = (file, text) => writeFileSync(join(dir, file), `${text}\n`);
  const limits = new RunLimits(dir, join(dir, "agent"), [serviceDir]);
  made.push(limits);
  const hold = (nowMib, peakMib) => {
    write("memory.current", nowMib * mib);
    write("memory.peak", peakMib * mib);
  };
  hold(usedMib + cachedMib, usedMib + cachedMib);
  write("memory.stat", `file ${(usedMib + cachedMib) * mib}\ninactive_file ${cachedMib * mib}\nactive_file 0`);
  write("agent/pids.peak", tasks);
  limits.inspect();
  const kill = ({ ownBound = false, peakMib = usedMib + cachedMib } = {}) => {
    hold(0, peakMib);
    for (const file of ["memory.events", "agent/memory.events"])
      write(file, `max 0\noom ${Number(ownBound)}\noom_kill 3\noom_group_kill 1`);
  };
  return { limits, write, hold, kill, verdict: () => [limits.inspect(), limits.shortage] };
}

const refuseAtService = (count) => writeFileSync(join(serviceDir, "pids.events.local"), `max ${count}\n`);
const lackedMemory = [[], expect.stringContaining("out of memory")];
const lackedTasks = [[], expect.stringContaining("processes and threads")];
const killedAsLargest = [["killedForHostMemory", "usedTheMost"], null];

test("a run that is killed beside a larger one is excused, whatever files it had read", () => {
  const [victim, hog] = [runWith({ usedMib: 150, cachedMib: 900 }), runWith({ usedMib: 480 })];
  victim.kill();
  expect([victim.verdict(), hog.verdict()]).toEqual([lackedMemory, [["usedTheMost"], null]]);
});

test("the largest has no excuse, even if it grew and died between two looks", () => {
  const [bystander, hog] = [runWith({ usedMib: 150 }), runWith({ usedMib: 1 })];
  hog.kill({ peakMib: 500 });
  expect([hog.verdict(), bystander.verdict()]).toEqual([killedAsLargest, [[], null]]);
});

test("a rival that has only just ended still counts, and one that ended earlier does not", () => {
  const [first, second, hog] = [runWith({ usedMib: 100 }), runWith({ usedMib: 150 }), runWith({ usedMib: 480 })];
  hog.hold(0, 480);
  hog.limits.release();
  second.kill();
  expect(second.verdict()).toEqual(lackedMemory);
  second.limits.release();
  vi.advanceTimersByTime(1000);
  first.kill();
  expect(first.verdict()).toEqual(killedAsLargest);
});

test("memory that a run gave back long ago is not held against it", () => {
  const [victim] = [runWith({ usedMib: 600 }), runWith({ usedMib: 480 })];
  victim.hold(150, 600);
  for (let look = 0; look < 10; look++) victim.limits.inspect();
  victim.kill();
  expect(victim.verdict()).toEqual(lackedMemory);
});

test("a run's own bounds are never the host's limits, even beside a rival that used as much", () => {
  const [heavy, busy] = [runWith({ usedMib: 2000 }), runWith({ tasks: 2048 })];
  const rival = runWith({ usedMib: 2040, tasks: 2047 });
  heavy.kill({ ownBound: true });
  busy.write("agent/pids.events", "max 9");
  expect([heavy, busy, rival].map((run) => run.verdict())).toEqual([
    [["memory"], null],
    [["threads"], null],
    [[], null],
  ]);
});

test("where a refusal is counted in the run, only that run is excused", () => {
  const [victim, bystander] = [runWith({ tasks: 5 }), runWith({ tasks: 5 }), runWith({ tasks: 1900 })];
  victim.write("agent/pids.events", "max 1");
  expect([victim.verdict(), bystander.verdict()]).toEqual([lackedTasks, [[], null]]);
});

test("where it is counted at the limit, all are excused but the largest, and none that began afterwards", () => {
  const [victim, hog] = [runWith({ tasks: 5 }), runWith({ tasks: 1900 })];
  refuseAtService(1);
  expect([victim, hog, runWith()].map((run) => run.verdict())).toEqual([
    lackedTasks,
    [["usedTheMost"], null],
    [[], null],
  ]);
});

test("a run that overtakes the largest loses its excuse", () => {
  const [late] = [runWith({ tasks: 5 }), runWith({ tasks: 900 })];
  refuseAtService(1);
  expect(late.verdict()).toEqual(lackedTasks);
  late.write("agent/pids.peak", 1000);
  refuseAtService(2);
  expect(late.verdict()).toEqual([["usedTheMost"], null]);
});
