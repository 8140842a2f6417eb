import { realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";

/** Whether `path` is the folder or lies under it. Links are not followed. */
export function isWithin(dir: string, path: string): boolean {
  return !/^\.\.(\/|$)/.test(relative(dir, path));
}

/** The path with every link resolved, as far as it exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return join(realPathOf(dirname(path)), basename(path));
  }
}

/** Device and inode, which change when a file is replaced. Null if the path does not lead to a file, for any reason. */
export function fileIdOf(path: string): string | null {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return null;
  }
}

/** Null if there is no such file. */
export function fileSizeOf(path: string): number | null {
  return statSync(path, { throwIfNoEntry: false })?.size ?? null;
}
