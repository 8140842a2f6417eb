import { availableParallelism } from "node:os";
import { dirname, join, relative } from "node:path";
import { contains } from "../paths.js";
import { readOrEmpty } from "../read-or-empty.js";

/** A process's folder in the hierarchy that controls the CPU. */
export interface OwnCgroup {
  version: 1 | 2;
  dir: string;
  mountDir: string;
}

/** Reads /proc/self/cgroup and /proc/self/mountinfo. A host that has both versions keeps the CPU in version 1. */
export function cgroupIn(memberships: string, mounts: string): OwnCgroup | null {
  const pathIn1 = /^\d+:(?:[^:]*,)?cpu(?:,[^:]*)?:(.*)/m.exec(memberships)?.[1];
  const path = pathIn1 ?? /^0::(.*)/m.exec(memberships)?.[1];
  const fileSystem = pathIn1 ? / - cgroup \S+ (\S*,)?cpu(,|$)/ : / - cgroup2 /;
  const mount = mounts.split("\n").find((line) => fileSystem.test(line));
  const [, , , root, mountDir] = mount?.split(" ") ?? [];
  if (!path || !root || !mountDir || !contains(root, path) || path.includes("/..")) return null;
  return { version: pathIn1 ? 1 : 2, dir: join(mountDir, relative(root, path)), mountDir };
}

export function ownCgroup(): OwnCgroup | null {
  return cgroupIn(readOrEmpty("/proc/self/cgroup"), readOrEmpty("/proc/self/mountinfo"));
}

/** The cores that this process may run on, or fewer if a cgroup at or above its own has a quota. */
export function coresOf(cgroup: OwnCgroup | null): number {
  let cores = availableParallelism();
  for (let dir = cgroup?.dir ?? "/"; cgroup && contains(cgroup.mountDir, dir); dir = dirname(dir)) {
    const files = cgroup.version === 2 ? ["cpu.max"] : ["cpu.cfs_quota_us", "cpu.cfs_period_us"];
    const [quotaUs = 0, periodUs = 0] = files
      .flatMap((file) => readOrEmpty(join(dir, file)).trim().split(" "))
      .map(Number);
    if (quotaUs > 0 && periodUs > 0) cores = Math.min(cores, quotaUs / periodUs);
  }
  return cores;
}
