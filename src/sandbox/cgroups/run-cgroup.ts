// A cgroup for each run, beneath the engine's own. The kernel then shares the CPU among runs, and not among processes.
// On version 2 it also bounds the agent's memory and threads.
import { accessSync, constants, existsSync, mkdirSync, readdirSync, rmdirSync, writeFileSync } from "node:fs";
import { mkdir, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { bounds } from "../bounds.js";
import { processesUnder } from "../process-tree.js";
import { readOrEmpty } from "../read-or-empty.js";
import { dirsUpFrom, type OwnCgroup, ownCgroup } from "./own-cgroup.js";
import { counterOf, RunLimits } from "./run-limits.js";

export interface RunCgroup {
  /** These two are null on version 1, and before Linux 6.1. */
  limits: RunLimits | null;
  /** The time on a CPU of all the processes that it has ever held. */
  usedMs: (() => number) | null;
  remove(): void;
}

const runName = /^pitboss-(\d+)-\d+$/;
const removalWaitsMs = [0, 10, 50, 250, 1000, 5000];
const usPerMs = 1e3;

/** With `memory.oom.group` a kill ends the whole sandbox. pasta stays outside it, since losing pasta voids a round. */
const agentSettings = {
  "memory.max": bounds.memoryBytes,
  "memory.swap.max": 0,
  "memory.oom.group": 1,
  "pids.max": bounds.threads,
};

let parent: OwnCgroup | null | undefined;
let groupsMade = 0;
let lastEntered: RunCgroup | null = null;

/** The folder in which this process makes its runs' cgroups, or null if it may make none. */
export function cgroupsDir(): string | null {
  if (parent === undefined) {
    const own = ownCgroup();
    parent = prepare(own) === null ? null : own;
  }
  return parent?.dir ?? null;
}

/** Moves a run's processes to a new cgroup. Without one, the run plays all the same. */
export async function enterCgroup(agentPids: number[], pastaPids: number[]): Promise<RunCgroup | null> {
  const parentDir = cgroupsDir();
  if (parentDir === null) return null;
  const dir = join(parentDir, `pitboss-${process.pid}-${++groupsMade}`);
  try {
    await mkdir(dir);
    const isBounding =
      parent?.version === 2 && ["memory.peak", "pids.peak"].every((file) => existsSync(join(dir, file)));
    const [agentDir, pastaDir] = isBounding ? divide(dir) : [dir, dir];
    // A move can wait for milliseconds in the kernel.
    for (const pid of pastaPids) await writeFile(join(pastaDir, "cgroup.procs"), String(pid));
    for (const pid of agentPids) await writeFile(join(agentDir, "cgroup.procs"), String(pid));
    const limits = isBounding ? new RunLimits(dir, agentDir, dirsUpFrom(parent ?? null)) : null;
    lastEntered = {
      limits,
      usedMs: limits && (() => counterOf(dir, "cpu.stat", "usage_usec") / usPerMs),
      remove: () => {
        limits?.release();
        void remove(dir);
      },
    };
  } catch {
    // The polling and the rule on starvation still protect the run.
    lastEntered = null;
    void remove(dir);
  }
  return lastEntered;
}

/** A folder that may be written can still refuse a cgroup, as under `cgroup.max.descendants`. */
export function lastRunCgroup(): RunCgroup | null {
  return lastEntered;
}

/** The two children share the run's weight on the CPU, and only the agent's is bounded. */
function divide(dir: string): [agentDir: string, pastaDir: string] {
  const [agentDir, pastaDir] = [join(dir, "agent"), join(dir, "pasta")];
  writeFileSync(join(dir, "cgroup.subtree_control"), "+memory +pids");
  for (const child of [agentDir, pastaDir]) mkdirSync(child);
  // A kernel that does not count swap has no file for it.
  for (const [file, value] of Object.entries(agentSettings))
    if (existsSync(join(agentDir, file))) writeFileSync(join(agentDir, file), String(value));
  return [agentDir, pastaDir];
}

/** A cgroup cannot go until its last process has, and pasta ends a moment after its run. */
async function remove(dir: string): Promise<void> {
  for (const waitMs of removalWaitsMs) {
    if (waitMs > 0) await sleep(waitMs);
    for (const each of childrenFirst(dir)) await rmdir(each).catch(() => {});
    if (!existsSync(dir)) return;
  }
}

function childrenFirst(dir: string): string[] {
  return [join(dir, "agent"), join(dir, "pasta"), dir].filter((each) => existsSync(each));
}

export function prepare(cgroup: OwnCgroup | null): string | null {
  if (!cgroup) return null;
  try {
    accessSync(cgroup.dir, constants.W_OK);
    if (cgroup.version === 2 && !delegate(cgroup.dir)) return null;
    removeLeftovers(cgroup.dir);
    return cgroup.dir;
  } catch {
    return null;
  }
}

/**
 * Version 2 hands controllers to a cgroup's children only if it holds no process itself, so the engine moves to a
 * child. A cgroup that also holds others' processes, such as a terminal's, is left alone.
 */
function delegate(dir: string): boolean {
  const wordsOf = (file: string): string[] => readOrEmpty(join(dir, file)).split(/\s+/).filter(Boolean);
  if (wordsOf("cgroup.subtree_control").includes("cpu")) return true;
  const ours = [...processesUnder(process.pid)];
  const members = wordsOf("cgroup.procs");
  const controllers = wordsOf("cgroup.controllers").filter((name) => ["cpu", "memory", "pids"].includes(name));
  if (!controllers.includes("cpu") || members.some((pid) => !ours.includes(Number(pid)))) return false;
  mkdirSync(join(dir, "engine"), { recursive: true });
  for (const pid of members) {
    try {
      writeFileSync(join(dir, "engine/cgroup.procs"), pid);
    } catch {
      // It has ended. If it has not, the next write fails.
    }
  }
  writeFileSync(join(dir, "cgroup.subtree_control"), controllers.map((name) => `+${name}`).join(" "));
  return true;
}

/** An engine that was killed leaves its runs' cgroups behind, empty. */
function removeLeftovers(dir: string): void {
  for (const name of readdirSync(dir)) {
    const owner = runName.exec(name)?.[1];
    if (!owner || (Number(owner) !== process.pid && existsSync(`/proc/${owner}`))) continue;
    try {
      for (const each of childrenFirst(join(dir, name))) rmdirSync(each);
    } catch {
      // It is in use, or another engine has removed it.
    }
  }
}
