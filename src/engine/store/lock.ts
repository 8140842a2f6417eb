import { lstatSync, statSync, truncateSync } from "node:fs";
import Database from "better-sqlite3";
import { Refusal } from "../../contract/failure.js";
import type { Home } from "../base/home.js";
import { fileSizeOf } from "../base/paths.js";
import { explainingFaults } from "./store-error.js";

/** Without a short wait, two processes that ask together could both be refused. */
const lockWaitMs = 100;

export class HomeBusy extends Refusal {}

/** Returns the function that releases the lock. */
export function lockHome(home: Home): () => void {
  requireOwner(home);
  // The lock file is always empty. SQLite would refuse one that somebody had written to.
  if (lstatSync(home.lockFile, { throwIfNoEntry: false })?.isFile() && fileSizeOf(home.lockFile))
    truncateSync(home.lockFile);
  const release = explainingFaults(home.lockFile, () => lockFile(home.lockFile));
  if (release) return release;
  throw homeBusy(home);
}

/** Another user, even root, would leave files that the owner cannot use, and start sandboxes that cannot enter the home. */
export function requireOwner({ dir }: Home): void {
  const uid = statSync(dir, { throwIfNoEntry: false })?.uid;
  if (uid === undefined || uid === process.geteuid?.()) return;
  throw new Refusal(`${dir} belongs to another user. Run this as the home's owner: \`sudo -iu '#${uid}' pitboss …\`.`);
}

export function homeBusy(home: Home): HomeBusy {
  return new HomeBusy(
    `An engine is already running on ${home.dir}. Attach with \`pitboss\`, or end it with \`pitboss stop\`.`,
  );
}

/**
 * Takes an exclusive lock on a file, through SQLite because Node has no file locks. Returns the function that releases
 * it, or null if another process holds it. The kernel releases it too, however its holder dies.
 */
export function lockFile(path: string, waitMs: number = lockWaitMs): (() => void) | null {
  const db = new Database(path, { timeout: waitMs });
  try {
    db.pragma("journal_mode = MEMORY");
    db.exec("BEGIN EXCLUSIVE");
  } catch (error) {
    db.close();
    if (error instanceof Database.SqliteError && error.code === "SQLITE_BUSY") return null;
    throw error;
  }
  return () => db.close();
}
