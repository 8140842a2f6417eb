import { existsSync, mkdirSync } from "node:fs";
import type { Home } from "../../base/home.js";
import { homeBusy, lockFile, lockHome } from "../../store/lock.js";
import { isListening } from "../socket/connection.js";

/** Returns the function that releases the lock. Throws HomeBusy if an engine runs on the home, even one whose lock file has just been deleted. */
export async function takeHomeLock(home: Home): Promise<() => void> {
  if (await isListening(home.socketFile)) throw homeBusy(home);
  mkdirSync(home.dir, { recursive: true, mode: 0o700 });
  return lockHome(home);
}

/** Whether another process holds the home's lock. It creates nothing. */
export function isHomeLocked(home: Home): boolean {
  if (!existsSync(home.lockFile)) return false;
  const release = lockFile(home.lockFile);
  release?.();
  return release === null;
}
