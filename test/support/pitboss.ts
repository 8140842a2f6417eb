import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa, type Options } from "execa";
import { scratchDir } from "./scratch.js";

export const distDir = join(import.meta.dirname, "../../dist");
export const pitbossProgram = join(distDir, "pitboss.js");

/** Runs the built program. A failure is returned, not thrown. */
export function pitboss(args: string[], options: Options = {}) {
  return execa(process.execPath, [pitbossProgram, ...args], { reject: false, stdin: "ignore", ...options });
}

/** The folder of another installation, whose files a test may take away. */
export function installedCopy() {
  const [root, copy] = [join(distDir, ".."), scratchDir()];
  for (const path of ["package.json", "dist", "data"]) cpSync(join(root, path), join(copy, path), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(copy, "node_modules"));
  return copy;
}
