// What the last export to a folder left there, so that the next can skip it. Losing it costs only time.

import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { ExportSummary } from "../../../contract/answers.js";
import { sha256Of } from "../../../record/encoding/sha256.js";
import type { FromSweeps } from "../../../record/public-record.js";
import type { PackedFiles } from "./folder/known-files.js";

/** A hash of the sources, which the build fills in. Another build may make other files from the same record. */
const build = process.env.PITBOSS_BUILD_SHA256 ?? "";
const prefix = "export-";
const keptFolders = 4;

export interface ExportCache {
  /** Differs whenever any file would. */
  key: string;
  files: PackedFiles;
  summary: ExportSummary;
  /** What was worked out from the sweeps, by name. That is most of an export's work, and no round changes it. */
  fromSweeps: { key: string; results: Map<string, unknown> };
}

export function keyOf(inputs: unknown): string {
  return sha256Of(JSON.stringify(inputs)).slice(0, 32);
}

/** Answers from `results` where it can, and adds to them where it cannot. */
export function remembering(results: Map<string, unknown>): FromSweeps {
  return <Result>(name: string, compute: () => Result): Result => {
    if (!results.has(name)) results.set(name, compute());
    return results.get(name) as Result;
  };
}

export function readCache(cacheDir: string, siteDir: string): ExportCache | null {
  try {
    return deserialize(readFileSync(fileOf(cacheDir, siteDir)));
  } catch {
    return null;
  }
}

export function saveCache(cacheDir: string, siteDir: string, cache: ExportCache): void {
  const file = fileOf(cacheDir, siteDir);
  try {
    mkdirSync(cacheDir, { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.new`, serialize(cache), { flush: true });
    renameSync(`${file}.new`, file);
    const newestFirst = readdirSync(cacheDir)
      .flatMap((name) => (name.startsWith(prefix) ? join(cacheDir, name) : []))
      .sort((left, right) => statSync(right).mtimeMs - statSync(left).mtimeMs);
    for (const old of newestFirst.slice(keptFolders)) rmSync(old);
  } catch {
    // A home that is full or read-only can still be exported.
  }
}

function fileOf(cacheDir: string, siteDir: string): string {
  return join(cacheDir, prefix + keyOf([build, siteDir]));
}
