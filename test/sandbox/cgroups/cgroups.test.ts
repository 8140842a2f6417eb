import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cgroupIn, coresOf } from "../../../src/sandbox/cgroups/own-cgroup.js";
import { cgroupsDir, lastRunCgroup, prepare } from "../../../src/sandbox/cgroups/run-cgroup.js";
import { markedSeconds, processesWith, until } from "../../support/processes.js";
import { shell, start } from "../../support/runner.js";
import { scratchDir } from "../../support/scratch.js";

test.skipIf(cgroupsDir() === null)(
  "a run's processes have a cgroup of their own, which goes with the run",
  async () => {
    const seconds = markedSeconds();
    const run = await start(shell(`setsid sleep ${seconds} & wait`));
    const { pid } = await until(() => processesWith(seconds).find(({ line }) => line.startsWith("sleep")));
    const groups = readdirSync(cgroupsDir()).filter((name) => name.startsWith(`pitboss-${process.pid}-`));
    expect(groups).toHaveLength(1);
    const dir = join(cgroupsDir(), groups[0]);
    const agentDir = lastRunCgroup().limits ? join(dir, "agent") : dir;
    expect(readFileSync(join(agentDir, "cgroup.procs"), "utf8").split("\n")).toContain(String(pid));
    run.stop();
    await until(() => !existsSync(dir));
  },
);

const unified = "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate";
const legacy = (root: string, names: string) => `31 24 0:27 ${root} /cg/${names} rw - cgroup cgroup rw,${names}`;

test.each([
  ["0::/system.slice/pitboss.service", unified, { version: 2, dir: "/sys/fs/cgroup/system.slice/pitboss.service" }],
  [
    "3:cpuset:/x\n2:cpu,cpuacct:/a\n0::/b",
    [unified, legacy("/", "cpuset"), legacy("/", "cpu,cpuacct")].join("\n"),
    { version: 1, dir: "/cg/cpu,cpuacct/a" },
  ],
  ["2:cpu:/docker/1", legacy("/docker/1", "cpu"), { version: 1, dir: "/cg/cpu" }],
  ["0::/../elsewhere", unified, null],
  ["0::/", "", null],
])("the cgroup of %j", (memberships, mounts, expected) => {
  expect(cgroupIn(memberships, mounts)).toEqual(expected && expect.objectContaining(expected));
});

/** Plain files in the shape of version 2, which show what is written and not how a kernel answers. */
function versionTwo(files: Record<string, string>) {
  const mountDir = scratchDir();
  const dir = join(mountDir, "service");
  mkdirSync(dir);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
  return { version: 2 as const, dir, mountDir };
}

test("on version 2 the engine moves to a child, hands its controllers down, and clears a dead engine's cgroups", () => {
  const cgroup = versionTwo({ "cgroup.controllers": "cpuset cpu memory pids\n", "cgroup.procs": `${process.pid}\n` });
  for (const name of ["pitboss-99999999-1", `pitboss-${process.ppid}-1`])
    mkdirSync(join(cgroup.dir, name, "agent"), { recursive: true });
  expect(prepare(cgroup)).toBe(cgroup.dir);
  expect(readFileSync(join(cgroup.dir, "engine/cgroup.procs"), "utf8")).toBe(String(process.pid));
  expect(readFileSync(join(cgroup.dir, "cgroup.subtree_control"), "utf8")).toBe("+cpu +memory +pids");
  expect(readdirSync(cgroup.dir).filter((name) => name.startsWith("pitboss"))).toEqual([`pitboss-${process.ppid}-1`]);
});

test.each([
  ["holds another's process", "cpu", `${process.ppid}\n${process.pid}\n`],
  ["was not given the CPU", "cpuset memory", `${process.pid}\n`],
])("a cgroup that %s is left alone", (_, controllers, members) => {
  const cgroup = versionTwo({ "cgroup.controllers": controllers, "cgroup.procs": members });
  expect(prepare(cgroup)).toBeNull();
  expect(readdirSync(cgroup.dir)).toHaveLength(2);
});

test("a quota above the engine lowers the cores that runs share", () => {
  const cgroup = versionTwo({ "cpu.max": "max 100000\n", "../cpu.max": "50000 100000\n" });
  expect(coresOf(cgroup)).toBe(0.5);
});
