// Bundles Pitboss into dist/. Only SQLite's native addon stays outside.
import { chmodSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { consoleBundle, esmBundle, nodeBundle } from "./bundle-options.mjs";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");
const staging = join(root, ".cache", `dist-${process.pid}`);

const scripts = {
  ...nodeBundle,
  outdir: staging,
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  define: { ...nodeBundle.define, "import.meta.url": "__filename" },
};

await Promise.all([
  // Split, so that a quick command loads neither the engine nor Ink. An engine imports all that it needs as it starts.
  build({
    ...consoleBundle,
    outdir: staging,
    entryPoints: { pitboss: "src/cli/main.ts" },
    splitting: true,
    // Names are kept, so that a stack in the log can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    chunkNames: "chunks/[name]-[hash]",
  }),
  // Not split, so that an upgrade cannot delete a chunk that a running engine has not loaded yet.
  build({
    ...esmBundle,
    outdir: staging,
    entryPoints: { "pitboss-engine": "src/engine/host/process/engine-process.ts" },
  }),
  // Single files, which a running engine copies so that an upgrade cannot change them.
  build({
    ...scripts,
    entryPoints: {
      bench: "src/sandbox/bench/main.ts",
      baseline: "src/sandbox/baseline/main.ts",
      "card-thread": "src/engine/publish/export/threads/card-thread.ts",
      "folder-thread": "src/engine/publish/export/threads/folder-thread.ts",
      "job-worker": "src/engine/publish/jobs/worker.ts",
    },
  }),
]);

chmodSync(join(staging, "pitboss.js"), 0o755);
rmSync(dist, { recursive: true, force: true });
renameSync(staging, dist);
