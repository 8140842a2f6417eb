// Bundles Pitboss into dist/. Only SQLite's native addon stays outside.
import { chmodSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { quickerDependencies } from "./quicker-dependencies.mjs";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");
const staging = join(root, ".cache", `dist-${process.pid}`);

const shared = {
  absWorkingDir: root,
  outdir: staging,
  bundle: true,
  platform: "node",
  target: "node20.19",
  external: ["better-sqlite3"],
  define: { "process.env.NODE_ENV": '"production"' },
  plugins: [quickerDependencies],
  logLevel: "warning",
};

const esm = {
  format: "esm",
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
};

await Promise.all([
  // Split, so that a quick command loads neither the engine nor Ink.
  build({
    ...shared,
    ...esm,
    entryPoints: { pitboss: "src/cli/main.ts" },
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    alias: { "react-devtools-core": "./scripts/empty-module.mjs" },
  }),
  // Not split, so that an upgrade cannot take away code that a running engine has yet to load.
  build({ ...shared, ...esm, entryPoints: { "pitboss-engine": "src/cli/hosting/engine-process.ts" } }),
  // Single files, which a running engine copies so that an upgrade cannot change them.
  build({
    ...shared,
    entryPoints: {
      bench: "src/sandbox/bench/main.ts",
      baseline: "src/sandbox/baseline/main.ts",
      "job-worker": "src/engine/jobs/worker.ts",
      "job-host": "src/engine/jobs/host.ts",
    },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
  }),
]);

chmodSync(join(staging, "pitboss.js"), 0o755);
rmSync(dist, { recursive: true, force: true });
renameSync(staging, dist);
