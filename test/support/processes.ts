import { randomInt } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { vi } from "vitest";

/** A limit for a hang, not a measure of speed. */
const patience = { timeout: 60_000, interval: 20 };

/** A number of seconds that names one test's `sleep`. It runs out by itself if the test fails. */
export function markedSeconds() {
  return `100.${randomInt(1e11, 1e12)}`;
}

export function commandLines() {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        return [{ pid: Number(pid), line: readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ") }];
      } catch {
        return [];
      }
    });
}

export function processesWith(marker: string) {
  return commandLines().filter(({ line }) => line.includes(marker));
}

export function until(condition: () => unknown) {
  return vi.waitUntil(condition, patience);
}

/** Tries again while the assertions fail. */
export function eventually(assertions: () => unknown) {
  return vi.waitFor(assertions, patience);
}

/** Put before a command, it hides the cgroups from it. */
export const withoutCgroups = [
  "unshare",
  "--mount",
  "sh",
  "-c",
  'mount -t tmpfs none /sys/fs/cgroup -o ro && exec "$@"',
  "sh",
];
