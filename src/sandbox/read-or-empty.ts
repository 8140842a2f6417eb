import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** For a file that a host may lack, or that goes when its process ends. */
export function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/** The same for a folder: the paths of its entries, or of those whose names match. */
export function listOrEmpty(dir: string, wanted = /^/): string[] {
  try {
    return readdirSync(dir).flatMap((name) => (wanted.test(name) ? join(dir, name) : []));
  } catch {
    return [];
  }
}
