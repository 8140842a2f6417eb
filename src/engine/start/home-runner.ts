import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Field, FieldOptions } from "../../sandbox/agent-runner.js";
import { openField } from "../../sandbox/open-runner.js";
import type { Settings } from "../config/config.js";
import type { Home } from "../core/home.js";
import { packagePath } from "../core/installation.js";

type Manner = Pick<FieldOptions, "programsDir" | "pacedBaselines" | "unconfinedBaselines">;

/** The sandbox for those settings, with the homes, the replay file and the site kept from every agent. */
export function fieldFor({ config, env }: Settings, homes: Home[], manner: Manner): Field {
  // Each part of a home is named too, so that not even a mount of that one thing shows it.
  const hiddenPaths = homes.flatMap(({ programsDir, ...own }) => [...Object.values(own), `${own.storeFile}-wal`]);
  if (config.venue.kind === "replay") hiddenPaths.push(config.venue.file);
  if (config.publish.dir) hiddenPaths.push(config.publish.dir);
  return openField({ contestants: config.contestants, env, hiddenPaths: [...new Set(hiddenPaths)], ...manner });
}

/** An upgrade replaces the installed programs, so an engine runs its own copies. */
export function copyPrograms({ programsDir }: Home): void {
  mkdirSync(programsDir, { recursive: true });
  for (const name of ["bench.cjs", "baseline.cjs"]) copyFileSync(packagePath(`dist/${name}`), join(programsDir, name));
}
