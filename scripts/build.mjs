// Bundles Pitboss into dist/. Only SQLite's native addon stays outside.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { consoleBundle, esmBundle, nodeBundle } from "./bundle-options.mjs";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");
const staging = join(root, ".cache", `dist-${process.pid}`);

const scripts = { ...nodeBundle, outdir: staging, format: "cjs", outExtension: { ".js": ".cjs" } };

/** A plugin that leaves a bundle's `import()` calls unresolved, or points them at `path`, if `isLeftOut` says so. */
const leavingOut = (isLeftOut, path) => ({
  name: "leaving-out",
  setup: (bundler) =>
    bundler.onResolve({ filter: /./ }, (found) =>
      found.kind === "dynamic-import" && isLeftOut(found.path) ? { path: path ?? found.path, external: true } : null,
    ),
});

await Promise.all([
  // CommonJS, which Node starts faster.
  build({
    ...scripts,
    entryPoints: { launcher: "src/cli/launcher.ts" },
    plugins: [leavingOut(() => true, "./pitboss.js")],
  }),
  // Split, so that a quick command loads neither the engine nor Ink.
  build({
    ...consoleBundle,
    outdir: staging,
    entryPoints: { pitboss: "src/cli/main.ts" },
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
  }),
  // The same program with only what `status` loads.
  build({
    ...scripts,
    entryPoints: { status: "src/cli/main.ts" },
    minify: true,
    define: { ...scripts.define, "import.meta.url": "bundleFile" },
    plugins: [leavingOut((path) => !/\/(status|open-reports)\.js$/.test(path))],
  }),
  // Not split, so that an upgrade cannot delete a chunk that a running engine has not loaded yet.
  build({ ...esmBundle, outdir: staging, entryPoints: { "pitboss-engine": "src/cli/hosting/engine-process.ts" } }),
  // Single files, which a running engine copies so that an upgrade cannot change them.
  build({
    ...scripts,
    entryPoints: {
      bench: "src/sandbox/bench/main.ts",
      baseline: "src/sandbox/baseline/main.ts",
      "job-worker": "src/engine/publish/jobs/worker.ts",
      "job-host": "src/engine/publish/jobs/host.ts",
      "write-code-cache": "scripts/write-code-cache.ts",
    },
  }),
]);

chmodSync(join(staging, "launcher.cjs"), 0o755);
writeCodeCache();
rmSync(dist, { recursive: true, force: true });
renameSync(staging, dist);

/** The cache holds the code that `status` runs in a home with no engine. */
function writeCodeCache() {
  const [program, home] = [join(staging, "write-code-cache.cjs"), join(staging, "home")];
  mkdirSync(home);
  writeFileSync(join(home, "pitboss.toml"), 'contestants.a = { cli = "command", command = ["a"] }');
  const { stderr } = spawnSync(process.execPath, [program, "status", "--home", home], { env: {} });
  if (!existsSync(join(staging, "status.cache"))) throw new Error(`The status bundle does not run: ${stderr}`);
  for (const path of [program, home]) rmSync(path, { recursive: true });
}
