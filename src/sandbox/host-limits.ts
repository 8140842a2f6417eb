// What all of an engine's runs may use together.
import { totalmem } from "node:os";
import { join } from "node:path";
import { dirsUpFrom, ownCgroup } from "./cgroups/own-cgroup.js";
import { readOrEmpty } from "./read-or-empty.js";

export interface HostLimits {
  openFiles: number;
  memoryBytes: number;
  /** Processes and threads together. */
  tasks: number;
}

/** The limits of this process. Node has already raised the soft one on open files as far as the hard one allows. */
export function ownLimits(): HostLimits {
  const limits = readOrEmpty("/proc/self/limits");
  const softLimit = (name: string): string => new RegExp(`^Max ${name}\\s+(\\d+)`, "m").exec(limits)?.[1] ?? "";
  const settingsOf = (controller: "memory" | "pids", ...files: string[]): string[] =>
    dirsUpFrom(ownCgroup(controller)).flatMap((dir) => files.map((file) => readOrEmpty(join(dir, file))));
  return lowestLimits({
    openFiles: [softLimit("open files")],
    memoryBytes: settingsOf("memory", "memory.max", "memory.limit_in_bytes"),
    tasks: [...settingsOf("pids", "pids.max"), softLimit("processes")],
  });
}

/** The lowest of each kind of setting, and of what the machine has. A word, such as `max` or `infinity`, sets none. */
export function lowestLimits({ openFiles, memoryBytes, tasks }: Record<keyof HostLimits, string[]>): HostLimits {
  const kernel = (name: string): string => readOrEmpty(`/proc/sys/${name}`);
  const lowest = (settings: string[]): number => Math.min(...settings.map(Number).filter((limit) => limit > 0));
  return {
    openFiles: lowest([...openFiles, kernel("fs/nr_open")]),
    memoryBytes: lowest([...memoryBytes, String(totalmem())]),
    tasks: lowest([...tasks, kernel("kernel/threads-max"), kernel("kernel/pid_max")]),
  };
}
