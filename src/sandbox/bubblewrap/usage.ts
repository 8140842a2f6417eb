import { readdirSync, statfsSync } from "node:fs";
import { type Breach, bounds } from "../bounds.js";
import type { RunLimits } from "../cgroups/run-limits.js";
import { readOrEmpty } from "../read-or-empty.js";

/** The bounds that a sandbox exceeds. Its own /proc and writable folders show what no cgroup counts for it. */
export function breachesOf(procDir: string, scratchDirs: string[], limits: RunLimits | null): Breach[] {
  const counted = limits?.inspect() ?? [];
  try {
    const pids = readdirSync(procDir).filter((name) => /^\d+$/.test(name));
    if (pids.length > bounds.processes) return ["processes"];
    return [...(limits ? counted : polledBreaches(procDir, pids)), ...spaceBreaches(scratchDirs)];
  } catch {
    // The host is short of memory or descriptors. The next poll may work.
    return counted;
  }
}

function polledBreaches(procDir: string, pids: string[]): Breach[] {
  const statuses = pids.map((pid) => readOrEmpty(`${procDir}/${pid}/status`)).join("");
  if (sumOf(/^Threads:\s*(\d+)/gm, statuses) >= bounds.threads) return ["threads"];
  // File-backed pages are not counted: the kernel can drop them, and every process would count the same ones.
  const memoryKib = sumOf(/^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm, statuses);
  return memoryKib * 1024 > bounds.memoryBytes ? ["memory"] : [];
}

function sumOf(figure: RegExp, text: string): number {
  return [...text.matchAll(figure)].reduce((sum, match) => sum + Number(match[1]), 0);
}

function spaceBreaches(scratchDirs: string[]): Breach[] {
  const spaces = scratchDirs.map((dir) => statfsSync(dir));
  if (spaces.reduce((sum, { files, ffree }) => sum + files - ffree, 0) > bounds.files) return ["files"];
  return spaces.some(({ bavail }) => bavail === 0) ? ["space"] : [];
}
