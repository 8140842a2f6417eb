import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Home } from "../../base/home.js";
import { packagePath } from "../../base/installation.js";
import type { Repairable } from "../../play/health/home-files.js";

const programNames = ["bench.cjs", "baseline.cjs"];

/** Copies the programs that sandboxes run into the home, because an upgrade replaces the installed ones. */
export function copyPrograms({ programsDir }: Home): Repairable {
  // The content is kept for a repair, since another version may be installed by then.
  const programs = programNames.map((name) => ({
    file: join(programsDir, name),
    content: readFileSync(packagePath(`dist/${name}`)),
  }));
  const changeTimes = (): string =>
    programs.map(({ file }) => statSync(file, { throwIfNoEntry: false })?.ctimeMs).join();
  let timesAsWritten = "";
  const write = (): void => {
    mkdirSync(programsDir, { recursive: true });
    for (const { file, content } of programs) {
      writeFileSync(`${file}.part`, content);
      renameSync(`${file}.part`, file);
    }
    timesAsWritten = changeTimes();
  };
  write();
  return { name: `${basename(programsDir)}/`, isIntact: () => changeTimes() === timesAsWritten, repair: write };
}
