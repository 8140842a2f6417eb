// When this user last looked at a home. It is kept with the user, since a read-only console cannot write to the home.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { dayMs } from "../contract/units.js";
import type { HomeOptions } from "../engine/host/start/engine.js";
import { sha256Of } from "../record/encoding/sha256.js";

/** Someone who has never looked is told of this much. */
const firstLookMs = 7 * dayMs;

/** Times are the home's own, which in a rehearsal are not real ones. */
export function lastLookMs(options: HomeOptions, nowMs: number): number {
  try {
    const atMs = Number.parseInt(readFileSync(fileOf(options), "utf8"), 10);
    if (atMs <= nowMs) return atMs;
  } catch {
    // This user has not looked yet.
  }
  return nowMs - firstLookMs;
}

export function recordLook(options: HomeOptions, atMs: number): void {
  const file = fileOf(options);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${Math.floor(atMs)}\n`);
  } catch {
    // The next overview then reaches further back, which loses nothing.
  }
}

function fileOf({ home, env: { XDG_STATE_HOME = "" } }: HomeOptions): string {
  const stateDir = isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : join(homedir(), ".local/state");
  return join(stateDir, "pitboss", `last-look-${sha256Of(home.dir).slice(0, 16)}`);
}
