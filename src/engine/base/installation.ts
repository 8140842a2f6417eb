import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import manifest from "../../../package.json" with { type: "json" };

export const version: string = manifest.version;

let packageDir: string | undefined;

/** A path inside the installed package, such as `data/…` or `dist/…`. */
export function packagePath(relativePath: string): string {
  packageDir ??= dirname(createRequire(import.meta.url).resolve("pitboss/package.json"));
  return join(packageDir, relativePath);
}
