import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";

/**
 * Runs a CommonJS bundle, in which the build has put `bundleFile` for `import.meta.url`. Node 20's own loader can
 * neither use a code cache nor make one.
 */
export function runBundle(filename: string, cachedData?: Buffer): Script {
  const source = readFileSync(filename, "utf8");
  const script = new Script(`(require, bundleFile) => {${source}\n}`, { filename, cachedData });
  script.runInThisContext()(createRequire(filename), filename);
  return script;
}
