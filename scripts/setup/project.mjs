import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { giveUp, root, say, succeeds } from "./run.mjs";

const compilerHint = "SQLite is compiled where its binary cannot be downloaded, which needs python3, make and g++.";

export function ensureDependencies() {
  if (!lockIsInstalled()) {
    say("installing dependencies, which can take two minutes");
    if (!succeeds(["npm", "ci", "--include=dev"])) giveUp(`npm ci failed. ${compilerHint}`);
  }
  if (!sqliteLoads()) {
    say("building SQLite for this version of Node");
    const rebuilt = succeeds(["npm", "rebuild", "better-sqlite3", "--ignore-scripts=false"]);
    if (!rebuilt || !sqliteLoads()) giveUp(`SQLite does not load. ${compilerHint}`);
  }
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

function sqliteLoads() {
  const trial = 'require("better-sqlite3")(":memory:")';
  return spawnSync(process.execPath, ["-e", trial], { cwd: root }).status === 0;
}

function readJson(path) {
  return existsSync(join(root, path)) ? JSON.parse(readFileSync(join(root, path), "utf8")) : null;
}
