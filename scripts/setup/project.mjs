import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { giveUp, root, say, succeeds } from "./run.mjs";
import { ensurePrograms, missingPrograms, programsToCompile } from "./system.mjs";

export async function ensureDependencies() {
  if (!lockIsInstalled()) {
    say("installing dependencies");
    // SQLite's install script is run apart, so that a missing compiler does not undo the whole installation.
    if (!succeeds(["npm", "ci", "--include=dev", "--ignore-scripts"])) giveUp("npm ci failed.");
  }
  if (sqliteLoads() || installsSqlite()) return;
  if (missingPrograms(programsToCompile).length > 0) {
    say("no binary of SQLite could be downloaded for this version of Node, so it must be compiled");
    await ensurePrograms(programsToCompile);
    if (missingPrograms(programsToCompile).length === 0 && installsSqlite()) return;
  }
  giveUp(
    "SQLite does not load. Where its binary cannot be downloaded it is compiled, which needs python3, make and g++.",
  );
}

export function ensureBuild() {
  const builtAtMs = statSync(join(root, "dist/pitboss.js"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // Folders count too, because removing a file changes only its folder.
  const sources = ["src", "data", "scripts"]
    .flatMap((dir) => [dir, ...readdirSync(join(root, dir), { recursive: true }).map((path) => join(dir, path))])
    .concat("package.json", "package-lock.json");
  if (sources.every((path) => statSync(join(root, path)).mtimeMs < builtAtMs)) return;
  say("building");
  if (!succeeds([process.execPath, "scripts/build.mjs"])) giveUp("the build failed.");
}

function lockIsInstalled() {
  return Object.entries(readJson("package-lock.json").packages).every(
    ([path, { version, optional }]) => optional || readJson(join(path, "package.json"))?.version === version,
  );
}

/** The package's script downloads a binary, or else compiles one. */
function installsSqlite() {
  say("installing SQLite for this version of Node, which can take a few minutes");
  return succeeds(["npm", "rebuild", "better-sqlite3", "--ignore-scripts=false"]) && sqliteLoads();
}

function sqliteLoads() {
  const trial = 'require("better-sqlite3")(":memory:")';
  return spawnSync(process.execPath, ["-e", trial], { cwd: root }).status === 0;
}

function readJson(path) {
  return existsSync(join(root, path)) ? JSON.parse(readFileSync(join(root, path), "utf8")) : null;
}
