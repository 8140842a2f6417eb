import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../../base/home.js";
import { packagePath } from "../../base/installation.js";

const programNames = ["bench.cjs", "baseline.cjs"];

/** Copies the programs that sandboxes run into the home, because an upgrade replaces the installed ones. */
export function copyPrograms({ programsDir }: Home): string[] {
  mkdirSync(programsDir, { recursive: true });
  return programNames.map((name) => {
    const file = join(programsDir, name);
    writeFileSync(`${file}.part`, readFileSync(packagePath(`dist/${name}`)));
    renameSync(`${file}.part`, file);
    return file;
  });
}
