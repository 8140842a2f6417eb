// The engine's supply of file descriptors.
import { closeSync, openSync } from "node:fs";
import { InfrastructureError } from "../contract/failure.js";

/** No run starts unless this many descriptors are free, which leaves some for live runs, the store and alerts. */
export const spareFiles = 64;

/** A child with four pipes takes ten while it starts. The rest is for files that other threads open meanwhile. */
const filesToSpawn = 16;
/** Fewer free than this counts as none: a run's own pipes close as it ends, which would hide a brief shortage. */
const filesWhenExhausted = 8;

let exhaustions = 0;

/** Throws an InfrastructureError unless that many more files can be opened now. */
export function requireFreeFiles(count: number = spareFiles): void {
  const code = errorOpening(count);
  if (code) throw new InfrastructureError("sandbox", `The engine is short of open files (${code}).`);
}

/** Call this just before `execa`, which on EMFILE leaves an `error` event unhandled and so crashes the process. */
export function requireFilesToSpawn(): void {
  requireFreeFiles(filesToSpawn);
}

/**
 * Tests whether the descriptors have run out, and returns how often this process has found that they had.
 * Nothing else shows it: Node then closes a connection that it cannot accept, and reports no error.
 */
export function pollFileExhaustions(): number {
  if (errorOpening(filesWhenExhausted)) exhaustions++;
  return exhaustions;
}

/** Opening files also finds a system-wide shortage, which a comparison with the process's limit would miss. */
function errorOpening(count: number): string | null {
  const opened: number[] = [];
  try {
    while (opened.length < count) opened.push(openSync("/dev/null", "r"));
    return null;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code ?? "unknown error";
  } finally {
    for (const fd of opened) closeSync(fd);
  }
}
