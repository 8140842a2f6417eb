import { mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { isoOf } from "../../contract/units.js";
import type { Home } from "../base/home.js";
import { fileIdOf, fileSizeOf, realPathOf } from "../base/paths.js";
import type { Sql } from "./sql.js";

/**
 * SQLite goes on using its open files after they are deleted or replaced, and what it writes then is lost when it closes.
 * This notices that, and copies the store out through the open connection.
 */
export class StoreRescue {
  /** The store's file and its two journal files, as they were when the connection opened. */
  readonly #fileIds: Map<string, string | null>;
  #storeBytes = 0;
  #loss: string | null = null;
  #copyFile: string | null = null;
  #savedChanges: number | null = null;

  constructor(
    private readonly sql: Sql,
    private readonly home: Home,
  ) {
    // A store that was copied into place gets its journal files only at its first read.
    sql.value("SELECT 1 FROM sqlite_schema");
    const journals = ["-wal", "-shm"].map((suffix) => realPathOf(home.storeFile) + suffix);
    this.#fileIds = new Map([home.storeFile, ...journals].map((file) => [file, fileIdOf(file)]));
    this.loss();
  }

  /** What has happened to the store's files, or null if nothing has. A loss lasts until the connection closes. */
  loss(): string | null {
    this.#loss ??= this.#findLoss();
    return this.#loss;
  }

  /** Where `save` writes. It is named after the time of first asking, so it never replaces an earlier engine's copy. */
  get copyFile(): string {
    this.#copyFile ??= join(this.home.backupsDir, `rescued-${isoOf(Date.now()).replaceAll(":", "")}.db`);
    return this.#copyFile;
  }

  /** Brings the copy up to date. It blocks for as long as the whole store takes to copy, unless nothing has changed. */
  save(): void {
    const changes = this.sql.value<number>("SELECT total_changes()");
    if (changes === this.#savedChanges && fileIdOf(this.copyFile)) return;
    const partFile = `${this.copyFile}.part`;
    mkdirSync(this.home.backupsDir, { recursive: true, mode: 0o700 });
    rmSync(partFile, { force: true });
    try {
      this.sql.run("VACUUM INTO ?", partFile);
      renameSync(partFile, this.copyFile);
    } finally {
      rmSync(partFile, { force: true });
    }
    this.#savedChanges = changes;
    this.#removeOrphanedJournals();
  }

  #findLoss(): string | null {
    for (const [file, id] of this.#fileIds) {
      const currentId = fileIdOf(file);
      if (currentId !== id) return `${basename(file)} was ${currentId ? "replaced" : "deleted or moved"}`;
    }
    // Pitboss never vacuums the store, so it only grows.
    const bytes = fileSizeOf(this.home.storeFile) ?? 0;
    if (bytes < this.#storeBytes) return `${basename(this.home.storeFile)} was cut to ${bytes} bytes`;
    this.#storeBytes = bytes;
    return null;
  }

  /** SQLite would apply this connection's log to whichever store is put in its place, and so damage that one. */
  #removeOrphanedJournals(): void {
    if (fileIdOf(this.home.storeFile) === this.#fileIds.get(this.home.storeFile)) return;
    // The store may only have been moved, and then it needs what the log holds.
    this.sql.value("PRAGMA wal_checkpoint(TRUNCATE)");
    for (const [file, id] of this.#fileIds) if (fileIdOf(file) === id) rmSync(file, { force: true });
  }
}
