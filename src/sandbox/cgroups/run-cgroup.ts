// A cgroup for each run, beneath the engine's own. The kernel then shares the CPU among runs, and not among processes.
import { accessSync, constants, existsSync, mkdirSync, readdirSync, rmdirSync, writeFileSync } from "node:fs";
import { mkdir, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { familyTreeOf } from "../process-tree.js";
import { readOrEmpty } from "../read-or-empty.js";
import { type OwnCgroup, ownCgroup } from "./own-cgroup.js";

const runName = /^pitboss-(\d+)-\d+$/;
const removalWaitsMs = [0, 10, 50, 250, 1000, 5000];

let parentDir: string | null | undefined;
let groupsMade = 0;
let lastEntered = false;

/** The folder in which this process makes its runs' cgroups, or null if it may make none. */
export function cgroupsDir(): string | null {
  if (parentDir === undefined) parentDir = prepare(ownCgroup());
  return parentDir;
}

/** Moves the processes to a new cgroup, and returns the function that removes it. Without one, the run plays all the same. */
export async function enterCgroup(pids: number[]): Promise<() => void> {
  const parent = cgroupsDir();
  if (parent === null) return () => {};
  const dir = join(parent, `pitboss-${process.pid}-${++groupsMade}`);
  try {
    await mkdir(dir);
    // A move can wait for milliseconds in the kernel.
    for (const pid of pids) await writeFile(join(dir, "cgroup.procs"), String(pid));
    lastEntered = true;
  } catch {
    // The rule on starvation still protects the run.
    lastEntered = false;
  }
  return () => void remove(dir);
}

/** A folder that may be written can still refuse a cgroup, as under `cgroup.max.descendants`. */
export function lastRunHadCgroup(): boolean {
  return lastEntered;
}

/** A cgroup cannot go until its last process has, and pasta ends a moment after its run. */
async function remove(dir: string): Promise<void> {
  for (const waitMs of removalWaitsMs) {
    if (waitMs > 0) await sleep(waitMs);
    const code = await rmdir(dir).catch((error: NodeJS.ErrnoException) => error.code);
    if (code !== "EBUSY") return;
  }
}

export function prepare(cgroup: OwnCgroup | null): string | null {
  if (!cgroup) return null;
  try {
    accessSync(cgroup.dir, constants.W_OK);
    if (cgroup.version === 2 && !delegateCpu(cgroup.dir)) return null;
    removeLeftovers(cgroup.dir);
    return cgroup.dir;
  } catch {
    return null;
  }
}

/**
 * Version 2 shares the CPU among a cgroup's children only if it holds no process itself, so the engine moves to a
 * child. A cgroup that also holds others' processes, such as a terminal's, is left alone.
 */
function delegateCpu(dir: string): boolean {
  const wordsOf = (file: string): string[] => readOrEmpty(join(dir, file)).split(/\s+/).filter(Boolean);
  if (wordsOf("cgroup.subtree_control").includes("cpu")) return true;
  const ours = familyTreeOf(process.pid);
  const members = wordsOf("cgroup.procs");
  if (!wordsOf("cgroup.controllers").includes("cpu") || members.some((pid) => !ours.includes(Number(pid))))
    return false;
  mkdirSync(join(dir, "engine"), { recursive: true });
  for (const pid of members) {
    try {
      writeFileSync(join(dir, "engine/cgroup.procs"), pid);
    } catch {
      // It has ended. If it has not, the next write fails.
    }
  }
  writeFileSync(join(dir, "cgroup.subtree_control"), "+cpu");
  return true;
}

/** An engine that was killed leaves its runs' cgroups behind, empty. */
function removeLeftovers(dir: string): void {
  for (const name of readdirSync(dir)) {
    const owner = runName.exec(name)?.[1];
    if (!owner || (Number(owner) !== process.pid && existsSync(`/proc/${owner}`))) continue;
    try {
      rmdirSync(join(dir, name));
    } catch {
      // It is in use, or another engine has removed it.
    }
  }
}
