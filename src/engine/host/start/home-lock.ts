import { existsSync, mkdirSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Home } from "../../base/home.js";
import { fileIdOf } from "../../base/paths.js";
import { homeCheckMs, type Repairable } from "../../play/health/home-files.js";
import { homeBusy, lockFile, lockHome } from "../../store/lock.js";
import { isListening } from "../socket/connection.js";

export interface HomeLock extends Repairable {
  release(): void;
}

/** Throws HomeBusy if an engine runs on the home, even one whose lock file has just been deleted. */
export async function takeHomeLock(home: Home): Promise<HomeLock> {
  if (await isListening(home.socketFile)) throw homeBusy(home);
  await awaitLockRepair(home);
  // Earlier locks are kept, so that a home which was moved stays locked in its new place too.
  const releases = new Map<string | null, () => void>();
  const take = (): void => {
    mkdirSync(home.dir, { recursive: true, mode: 0o700 });
    const release = lockHome(home);
    releases.set(fileIdOf(home.lockFile) ?? "deleted at once", release);
  };
  take();
  return {
    name: basename(home.lockFile),
    isIntact: () => releases.has(fileIdOf(home.lockFile)),
    repair: take,
    release(): void {
      for (const release of releases.values()) release();
    },
  };
}

/** Whether another process holds the home's lock. It creates nothing. */
export async function isHomeLocked(home: Home): Promise<boolean> {
  await awaitLockRepair(home);
  if (!existsSync(home.lockFile)) return false;
  const release = lockFile(home.lockFile);
  release?.();
  return release === null;
}

/** Pitboss never removes the lock file. If it is gone from a used home, a running engine gets time to make it again. */
async function awaitLockRepair(home: Home): Promise<void> {
  const isUsed = existsSync(home.programsDir) || existsSync(`${home.storeFile}-wal`);
  if (isUsed && !existsSync(home.lockFile)) await sleep(3 * homeCheckMs);
}
