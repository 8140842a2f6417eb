// esbuild's options, shared so that the tests and the benchmark bundle the console as the build does.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { esbuildPatches, inkPatches } from "./dependency-patches.mjs";

const root = join(import.meta.dirname, "..");

/** Identifies what is bundled, so that a cache which one build wrote is not trusted by another. */
function sourcesSha256() {
  const hash = createHash("sha256").update(readFileSync(join(root, "package-lock.json")));
  for (const dir of ["src", "data/languages"]) {
    for (const entry of readdirSync(join(root, dir), { recursive: true, withFileTypes: true })) {
      if (entry.isFile()) hash.update(readFileSync(join(entry.parentPath, entry.name)));
    }
  }
  return hash.digest("hex");
}

export const nodeBundle = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20.19",
  external: ["better-sqlite3"],
  define: { "process.env.NODE_ENV": '"production"', "process.env.PITBOSS_BUILD_SHA256": `"${sourcesSha256()}"` },
  logLevel: "warning",
};

export const esmBundle = {
  ...nodeBundle,
  format: "esm",
  // Bundled CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
};

/** For a program that includes Ink. */
export const consoleBundle = {
  ...esmBundle,
  alias: { "react-devtools-core": "./scripts/empty-module.mjs" },
  plugins: [esbuildPatches(inkPatches)],
};
