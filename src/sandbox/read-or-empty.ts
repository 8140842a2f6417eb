import { readFileSync } from "node:fs";

/** For a file that a host may lack, or that goes when its process ends. */
export function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
