import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import manifest from "../../../package.json" with { type: "json" };

export const version: string = manifest.version;

/** A path inside the installed package, such as `data/…` or `dist/…`. */
export function packagePath(relativePath: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("pitboss/package.json")), relativePath);
}
