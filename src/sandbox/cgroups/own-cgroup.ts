import { availableParallelism } from "node:os";
import { dirname, join, relative } from "node:path";
import { contains } from "../paths.js";
import { readOrEmpty } from "../read-or-empty.js";

/** A process's folder in the hierarchy of one controller. */
export interface OwnCgroup {
  version: 1 | 2;
  dir: string;
  mountDir: string;
}

type Controller = "cpu" | "memory" | "pids";

/** Reads /proc/self/cgroup and /proc/self/mountinfo. A controller that version 1 has is missing from version 2. */
export function cgroupIn(memberships: string, mounts: string, controller: Controller = "cpu"): OwnCgroup | null {
  const pathIn1 = new RegExp(`^\\d+:(?:[^:]*,)?${controller}(?:,[^:]*)?:(.*)`, "m").exec(memberships)?.[1];
  const path = pathIn1 ?? /^0::(.*)/m.exec(memberships)?.[1];
  const fileSystem = pathIn1 ? new RegExp(` - cgroup \\S+ (\\S*,)?${controller}(,|$)`) : / - cgroup2 /;
  const mount = mounts.split("\n").find((line) => fileSystem.test(line));
  const [, , , root, mountDir] = mount?.split(" ") ?? [];
  if (!path || !root || !mountDir || !contains(root, path) || path.includes("/..")) return null;
  return { version: pathIn1 ? 1 : 2, dir: join(mountDir, relative(root, path)), mountDir };
}

export function ownCgroup(controller: Controller = "cpu"): OwnCgroup | null {
  return cgroupIn(readOrEmpty("/proc/self/cgroup"), readOrEmpty("/proc/self/mountinfo"), controller);
}

/** The cgroup's folder and those above it, whose limits all bind it. */
export function dirsUpFrom(cgroup: OwnCgroup | null): string[] {
  if (!cgroup) return [];
  return [cgroup.dir, ...(cgroup.dir === cgroup.mountDir ? [] : dirsUpFrom({ ...cgroup, dir: dirname(cgroup.dir) }))];
}

/** The cores that this process may run on, or fewer if a cgroup at or above its own has a quota. */
export function coresOf(cgroup: OwnCgroup | null): number {
  const files = cgroup?.version === 2 ? ["cpu.max"] : ["cpu.cfs_quota_us", "cpu.cfs_period_us"];
  const quotas = dirsUpFrom(cgroup).flatMap((dir) => {
    const [quotaUs = 0, periodUs = 0] = files
      .flatMap((file) => readOrEmpty(join(dir, file)).trim().split(" "))
      .map(Number);
    return quotaUs > 0 && periodUs > 0 ? quotaUs / periodUs : [];
  });
  return Math.min(availableParallelism(), ...quotas);
}
