import { readdirSync, statfsSync } from "node:fs";
import { type Breach, bounds } from "../bounds.js";
import { readOrEmpty } from "../read-or-empty.js";

/** The bounds that a sandbox exceeds, measured from its own /proc and its writable folders. */
export function breachesOf(procDir: string, scratchDirs: string[]): Breach[] {
  try {
    return [...processBreaches(procDir), ...spaceBreaches(scratchDirs)];
  } catch {
    // The host is short of memory or descriptors. The next poll may work.
    return [];
  }
}

function processBreaches(procDir: string): Breach[] {
  const pids = readdirSync(procDir).filter((name) => /^\d+$/.test(name));
  if (pids.length > bounds.processes) return ["processes"];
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
