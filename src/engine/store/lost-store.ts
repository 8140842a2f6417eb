import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../base/home.js";
import { fileSizeOf, realPathOf } from "../base/paths.js";
import { StoreError } from "./store-error.js";

/** A SQLite file of one page has a header and no tables. */
const pageBytes = 4096;

/** The subject of the incident that is open while the home has lost its store. */
export const lostStoreSubject = "store";

/** The write-ahead log, which SQLite keeps beside the file that a link leads to. */
export function walFileOf(storeFile: string): string {
  return `${realPathOf(storeFile)}-wal`;
}

/**
 * Says how the home has lost its store, or gives null if it has one or never had one. The file is not opened, because
 * SQLite would take an empty one for a new store, and delete the write-ahead log beside it.
 */
export function storeLossOf({ storeFile, programsDir }: Home): string | null {
  // An engine copies its programs only after it has made a store.
  const hasHadStore = existsSync(programsDir);
  const bytes = existsSync(storeFile) ? fileSizeOf(storeFile) : null;
  if (bytes === null) return hasHadStore ? `${storeFile} is missing.` : null;
  if (bytes === 0) return `${storeFile} is empty (0 bytes).`;
  if (!hasHadStore || bytes > pageBytes || fileSizeOf(walFileOf(storeFile))) return null;
  // The size is read again, since an engine that has just closed has moved the log into the file.
  return (fileSizeOf(storeFile) ?? 0) > pageBytes ? null : `${storeFile} has no tables (${bytes} bytes).`;
}

export function lostStoreError(loss: string): StoreError {
  return new StoreError(
    `The home has lost its store: ${loss} Put back the copy in backups/ if an engine saved one, restore a backup into a new home, or begin a new record with \`pitboss resume\`.`,
  );
}

export function refuseLostStore(home: Home): void {
  const loss = storeLossOf(home);
  if (loss) throw lostStoreError(loss);
}

/** A lost store's write-ahead log may be all that is left of the record, and a new store would overwrite it. */
export function setAsideOrphanedWal({ storeFile, backupsDir }: Home): void {
  const walFile = `${storeFile}-wal`;
  if (!fileSizeOf(walFile)) return;
  mkdirSync(backupsDir, { recursive: true });
  renameSync(walFile, join(backupsDir, `lost-store-${Date.now()}.db-wal`));
}
