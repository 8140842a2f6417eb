import { existsSync } from "node:fs";
import { secondMs } from "../../contract/units.js";
import type { Home } from "../base/home.js";
import { connectToEmpty, connectToRead, connectToWrite, formatOf } from "./connect.js";
import { HomeBusy, lockFile, requireOwner } from "./lock.js";
import { storeLossOf } from "./lost-store.js";
import { migrations } from "./migrations.js";
import type { Store } from "./store.js";
import { storeOn } from "./store.js";

/**
 * The home's store for reading, or an empty one where it has none. A lost store reads as an empty one too, because
 * opening it would make SQLite delete its write-ahead log.
 */
export function peekAtStore(home: Home): Store {
  if (!existsSync(home.storeFile) || storeLossOf(home)) return storeOn(connectToEmpty());
  if (![0, migrations.length].includes(formatOf(home.storeFile))) migrateUnderLock(home);
  return storeOn(connectToRead(home.storeFile));
}

export function withPeekAtStore<Result>(home: Home, read: (store: Store) => Result): Result {
  const store = peekAtStore(home);
  try {
    return read(store);
  } finally {
    store.close();
  }
}

/** An engine of the older release could not go on with a migrated store, so one that holds the lock is left alone. */
function migrateUnderLock(home: Home): void {
  requireOwner(home);
  // The wait is for another command that is migrating it.
  const unlock = lockFile(home.lockFile, 3 * secondMs);
  if (!unlock) {
    // An engine that was starting has migrated it, and keeps the lock.
    if (formatOf(home.storeFile) === migrations.length) return;
    throw new HomeBusy(
      `The store of ${home.dir} is of an older format, and another process has it open. Run \`pitboss stop\`, then try again.`,
    );
  }
  try {
    connectToWrite(home.storeFile, home.backupsDir).close();
  } finally {
    unlock();
  }
}
