import { existsSync, statfsSync, statSync } from "node:fs";
import { dirname } from "node:path";

/** The file system that holds a path, or would hold it. Blocks that are kept for root are not free. */
export function diskOf(path: string): { device: number; freeBytes: number } {
  if (!existsSync(path)) return diskOf(dirname(path));
  const { bavail, bsize } = statfsSync(path);
  return { device: statSync(path).dev, freeBytes: bavail * bsize };
}
