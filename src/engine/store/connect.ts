import { lstatSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { enterCorrections, lastUncorrectedFormat } from "./enter-corrections.js";
import { enterPast } from "./enter-past.js";
import { migrations } from "./migrations.js";
import { Sql } from "./sql.js";
import { storeOn } from "./store.js";
import { explainingFaults, StoreError } from "./store-error.js";

/** "PitB", which tells a store from any other SQLite file. */
export const applicationId = 0x50697442;
export const lastFormatWithoutLedger = 1;
// Short, because waiting for a lock blocks the event loop.
const busyTimeoutMs = 1000;

/** For the holder of the home's lock. It copies an older store into `backupsDir`, then migrates it. */
export function connectToWrite(file: string, backupsDir: string, steps: string[] = migrations): Sql {
  if (!lstatSync(file, { throwIfNoEntry: false })) createWhole(file, steps);
  return connectAndMigrate(file, backupsDir, steps);
}

/** For a restored copy, whose ledger must gain no line before it is compared with the site's. The caller enters the corrections. */
export function connectToRestore(file: string, backupsDir: string): Sql {
  return connectAndMigrate(file, backupsDir, migrations, "leave");
}

/** SQLite leaves a new file empty for a moment, and to a reader or after a crash an empty store is a lost one. */
function createWhole(file: string, steps: string[]): void {
  const draft = `${file}-new`;
  for (const suffix of ["", "-wal", "-shm", "-journal"]) rmSync(draft + suffix, { force: true });
  connectAndMigrate(draft, "", steps).close();
  renameSync(draft, file);
}

function connectAndMigrate(
  file: string,
  backupsDir: string,
  steps: string[],
  corrections: "enter" | "leave" = "enter",
): Sql {
  return connect(file, false, (db) => {
    const version = versionOf(db, steps);
    db.pragma("journal_mode = WAL");
    db.pragma("synchronous = FULL");
    if (version === steps.length) return;
    if (version > 0) {
      const copy = join(backupsDir, `store-format-${version}.db`);
      mkdirSync(backupsDir, { recursive: true });
      rmSync(copy, { force: true });
      try {
        db.prepare("VACUUM INTO ?").run(copy);
      } catch (error) {
        // Part of a copy would keep the disk full, and could pass for a backup.
        rmSync(copy, { force: true });
        throw error;
      }
    }
    db.transaction(() => {
      for (const step of steps.slice(version)) db.exec(step);
      db.pragma(`application_id = ${applicationId}`);
      db.pragma(`user_version = ${steps.length}`);
      if (version === 0 || steps !== migrations) return;
      const store = storeOn(new Sql(db));
      if (version === lastFormatWithoutLedger) enterPast(store);
      if (version <= lastUncorrectedFormat && corrections === "enter") enterCorrections(store);
    })();
  });
}

/** Takes no lock, and changes nothing. The store must be of the current format. */
export function connectToRead(file: string): Sql {
  const { sql, version } = connectAsItIs(file);
  if (version === migrations.length) return sql;
  sql.close();
  // Version 0 is what an engine leaves if it is killed before its first commit.
  if (version === 0) return connectToEmpty();
  throw new StoreError(`The store ${file} is of format ${version}, and has not been migrated.`);
}

export function formatOf(file: string): number {
  const { sql, version } = connectAsItIs(file);
  sql.close();
  return version;
}

/** Read-only, in whatever format the store has. */
export function connectAsItIs(file: string): { sql: Sql; version: number } {
  let version = 0;
  const sql = connect(file, true, (db) => {
    version = versionOf(db, migrations);
  });
  return { sql, version };
}

/** A store with nothing in it, for a home that has none yet. */
export function connectToEmpty(): Sql {
  return connectAndMigrate(":memory:", "", migrations);
}

function connect(file: string, readonly: boolean, prepare: (db: Database.Database) => void): Sql {
  return explainingFaults(file, () => {
    const db = new Database(file, { readonly, timeout: busyTimeoutMs });
    try {
      prepare(db);
    } catch (error) {
      db.close();
      throw error;
    }
    return new Sql(db);
  });
}

function versionOf(db: Database.Database, steps: string[]): number {
  const version = Number(db.pragma("user_version", { simple: true }));
  const isEmpty = db.prepare("SELECT 1 FROM sqlite_schema").get() === undefined;
  if (!isEmpty && db.pragma("application_id", { simple: true }) !== applicationId) {
    throw new StoreError(`${db.name} is not a Pitboss store. Move it away, or use another home.`);
  }
  if (version > steps.length) {
    throw new StoreError(
      `The store ${db.name} was written by a newer Pitboss (format ${version}; this one reads up to ${steps.length}). Upgrade Pitboss.`,
    );
  }
  return version;
}
