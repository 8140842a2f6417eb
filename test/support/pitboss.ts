import { join } from "node:path";
import { execa, type Options } from "execa";

export const distDir = join(import.meta.dirname, "../../dist");
export const pitbossProgram = join(distDir, "pitboss.js");

/** Runs the built program. A failure is returned, not thrown. */
export function pitboss(args: string[], options: Options = {}) {
  return execa(process.execPath, [pitbossProgram, ...args], { reject: false, stdin: "ignore", ...options });
}
