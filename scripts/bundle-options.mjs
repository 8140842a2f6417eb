// esbuild's options, shared so that the tests and the benchmark bundle the console as the build does.
import { join } from "node:path";
import { esbuildPatches, inkPatches, zodPatches } from "./dependency-patches.mjs";

export const nodeBundle = {
  absWorkingDir: join(import.meta.dirname, ".."),
  bundle: true,
  platform: "node",
  target: "node20.19",
  external: ["better-sqlite3"],
  define: { "process.env.NODE_ENV": '"production"' },
  plugins: [esbuildPatches(zodPatches)],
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
  plugins: [...esmBundle.plugins, esbuildPatches(inkPatches)],
};
