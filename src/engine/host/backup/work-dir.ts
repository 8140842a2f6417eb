// A backup or a restore works in a hidden folder beside its result, and leaves none behind however it ends.
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Refusal } from "../../../contract/failure.js";
import { lockFile } from "../../store/lock.js";
import { listenForStopSignals } from "../process/signals.js";

const lockName = "lock";

export const workDirPrefixes = { backup: ".pitboss-backup-", restore: ".restoring-" };

export function isWorkDirName(name: string, prefixes: string[] = Object.values(workDirPrefixes)): boolean {
  return prefixes.some((prefix) => name.startsWith(prefix) && /^[a-z\d]{6}$/i.test(name.slice(prefix.length)));
}

export async function withWorkDir(parent: string, prefix: string, work: (dir: string) => Promise<void>): Promise<void> {
  const dir = mkdtempSync(join(parent, prefix));
  let unlock: (() => void) | null = null;
  try {
    unlock = lockFile(join(dir, lockName));
    await work(dir);
  } finally {
    unlock?.();
    rmSync(dir, { recursive: true, force: true });
  }
}

/** Removes what a kill or a power cut left. A folder whose command still runs is locked. */
export function removeAbandonedWorkDirs(parent: string, prefix: string): void {
  for (const entry of readdirSync(parent, { withFileTypes: true })) {
    if (!entry.isDirectory() || !isWorkDirName(entry.name, [prefix])) continue;
    const dir = join(parent, entry.name);
    try {
      const lock = join(dir, lockName);
      // The lock is not made where there is none, since the disk may be full.
      if (existsSync(lock) && isLocked(lock)) continue;
      rmSync(dir, { recursive: true });
    } catch {
      // It is another user's.
    }
  }
}

function isLocked(file: string): boolean {
  const unlock = lockFile(file);
  unlock?.();
  return unlock === null;
}

/** Ctrl-C, SIGTERM or a closed terminal aborts the signal, so that the work can clear up. `outcome` says what is then left. */
export async function interruptibly<Result>(
  outcome: string,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const signals = listenForStopSignals();
  const interruption = new AbortController();
  void signals.first.then(() => interruption.abort(new Refusal(`Interrupted, so ${outcome}.`)));
  try {
    return await work(interruption.signal);
  } catch (error) {
    await throwIfInterrupted(interruption.signal);
    throw error;
  } finally {
    signals.stopListening();
  }
}

/** A signal that came during synchronous work is heard only once the event loop has polled, which two turns ensure. */
export async function throwIfInterrupted(signal: AbortSignal): Promise<void> {
  await setImmediate();
  await setImmediate();
  signal.throwIfAborted();
}
