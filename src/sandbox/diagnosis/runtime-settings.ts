import { existsSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { join } from "node:path";

const deepestLevel = 3;

/** The files in /etc that a packaged runtime's own folder links to, as Debian's Java and Maven do. */
export function settingsLinkedBy(program: string): string[] {
  try {
    const runtimeDir = /^(\/usr\/(?:lib|lib64|share)\/.+)\/bin\/[^/]+$/.exec(realpathSync(program))?.[1];
    const targets = runtimeDir ? linkTargetsIn(runtimeDir, 1) : [];
    return targets.filter((path) => path.startsWith("/etc/") && existsSync(path));
  } catch {
    // The agent's own check reports a program that is not there.
    return [];
  }
}

function linkTargetsIn(dir: string, level: number): string[] {
  return readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    const path = join(dir, entry.name);
    if (entry.isSymbolicLink()) return [readlinkSync(path)];
    return entry.isDirectory() && level < deepestLevel ? linkTargetsIn(path, level + 1) : [];
  });
}
