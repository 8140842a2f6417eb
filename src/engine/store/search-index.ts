// The file behind `search` and `sources`. It holds nothing that the store does not, so any doubt is settled by removing it.

import { chmodSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { messageOf, Refusal } from "../../contract/failure.js";
import type { SourceUse } from "../../contract/sources.js";
import { secondMs } from "../../contract/units.js";
import type { Ledger } from "./ledger.js";
import { lockFile } from "./lock.js";

/** A hash of the sources, which the build fills in. Another build may read other words and addresses in the same text. */
const build = process.env.PITBOSS_BUILD_SHA256 ?? "";
const writerWaitMs = secondMs;
const openerWaitMs = 10 * secondMs;
/** A few tokens narrow a search as well as thousands do, and each hit is checked against its text. */
const maxQueryTokens = 64;

// `tokens` keeps neither text nor positions, which makes it small. Its input is already split and folded.
const schema = `
  CREATE TABLE origin (build TEXT NOT NULL, ledger_seq INTEGER NOT NULL, ledger_sha256 TEXT) STRICT;
  CREATE TABLE entries (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE) STRICT;
  CREATE VIRTUAL TABLE tokens USING fts5 (text, content = '', contentless_delete = 1, detail = none, tokenize = ascii);
  CREATE TABLE uses (entry_id INTEGER NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL, host TEXT, event_index INTEGER NOT NULL) STRICT;
  CREATE INDEX uses_by_entry ON uses (entry_id);`;

/** Entries are known by keys of the caller's making. */
export class SearchIndex {
  constructor(
    private readonly db: Database.Database,
    private readonly ledger: Ledger,
  ) {}

  keys(): Set<string> {
    return new Set(this.db.prepare<[], string>("SELECT key FROM entries").pluck().all());
  }

  /** The entries that may have all of those tokens. */
  keysWith(tokens: Set<string>): Set<string> {
    const longest = [...tokens].sort((left, right) => right.length - left.length).slice(0, maxQueryTokens);
    const query = "SELECT key FROM tokens JOIN entries ON id = tokens.rowid WHERE tokens MATCH ?";
    const quoted = longest.map((token) => `"${token.replaceAll('"', '""')}"`).join(" ");
    return new Set(this.db.prepare<[string], string>(query).pluck().all(quoted));
  }

  /** In the order of their events. */
  usesOf(key: string): SourceUse[] {
    const query = `SELECT kind, text, host, event_index AS eventIndex FROM uses
      WHERE entry_id = (SELECT id FROM entries WHERE key = ?) ORDER BY rowid`;
    return this.db.prepare<[string], SourceUse>(query).all(key);
  }

  add(key: string, tokens: Set<string>, uses: SourceUse[]): void {
    const id = this.db.prepare("INSERT INTO entries (key) VALUES (?)").run(key).lastInsertRowid;
    this.db.prepare("INSERT INTO tokens (rowid, text) VALUES (?, ?)").run(id, [...tokens].join(" "));
    const addUse = this.db.prepare("INSERT INTO uses VALUES (?, ?, ?, ?, ?)");
    for (const { kind, text, host, eventIndex } of uses) addUse.run(id, kind, text, host, eventIndex);
  }

  remove(key: string): void {
    const id = this.db.prepare("DELETE FROM entries WHERE key = ? RETURNING id").pluck().get(key);
    this.db.prepare("DELETE FROM tokens WHERE rowid = ?").run(id);
    this.db.prepare("DELETE FROM uses WHERE entry_id = ?").run(id);
  }

  /** Makes the changes atomically, or not at all if another process is making its own. */
  change(work: () => void): void {
    const note = this.db.prepare("UPDATE origin SET ledger_seq = ?, ledger_sha256 = ?");
    try {
      this.db
        .transaction(() => {
          work();
          const head = this.ledger.head();
          note.run(head?.seq ?? -1, head?.sha256 ?? null);
        })
        .immediate();
    } catch (error) {
      if (!codeOf(error).startsWith("SQLITE_BUSY")) throw error;
    }
  }

  read<Result>(work: () => Result): Result {
    return this.db.transaction(work).deferred();
  }
}

/** Opens the index of the store that has that ledger. With no `cacheDir` it lasts only for this use. */
export function withSearchIndex<Result>(
  cacheDir: string | null,
  ledger: Ledger,
  use: (index: SearchIndex) => Result,
): Result {
  const attempt = (isAfresh: boolean): Result => {
    const db = cacheDir === null ? created(new Database(":memory:")) : open(cacheDir, ledger, isAfresh);
    try {
      return use(new SearchIndex(db, ledger));
    } finally {
      db.close();
    }
  };
  try {
    try {
      return attempt(false);
    } catch (error) {
      if (codeOf(error) === "" || isOutOfRoom(error)) throw error;
      return attempt(true);
    }
  } catch (error) {
    if (codeOf(error) === "") throw error;
    const trouble = isOutOfRoom(error)
      ? "cannot be written: the disk is full, or failing. Free some space"
      : `cannot be used (${messageOf(error)}). Check that folder's owner and permissions, or delete it`;
    throw new Refusal(`The search index in ${cacheDir} ${trouble}, and ask again. The record is unharmed.`);
  }
}

/** Empty unless the error is SQLite's or the system's. The store's own faults arrive as refusals, which have no code. */
function codeOf(error: unknown): string {
  const hasCode = error instanceof Database.SqliteError || (error instanceof Error && "syscall" in error);
  return hasCode && "code" in error ? String(error.code) : "";
}

function isOutOfRoom(error: unknown): boolean {
  return /^(?:SQLITE_FULL|SQLITE_IOERR_(?:WRITE|SHMSIZE|FSYNC)|ENOSPC|EDQUOT)$/.test(codeOf(error));
}

function open(cacheDir: string, ledger: Ledger, isAfresh: boolean): Database.Database {
  const file = join(cacheDir, "search.db");
  const lock = join(cacheDir, "search.lock");
  mkdirSync(cacheDir, { recursive: true, mode: 0o700 });
  chmodSync(cacheDir, 0o700);
  // Emptied, since SQLite would refuse a lock file that had been written to.
  writeFileSync(lock, "", { mode: 0o600 });
  // The index is three files, and nobody may open it while only some are removed.
  const unlock = lockFile(lock, openerWaitMs);
  if (!unlock) throw new Refusal(`Another process is holding ${lock}. Ask again once it has ended.`);
  try {
    const kept = isAfresh ? null : openIfCurrent(file, ledger);
    if (kept) return kept;
    for (const suffix of ["-wal", "-shm", ""]) rmSync(file + suffix, { force: true, recursive: true });
    // SQLite gives its other files this one's mode.
    writeFileSync(file, "", { mode: 0o600 });
    return created(new Database(file, { timeout: writerWaitMs }));
  } finally {
    unlock();
  }
}

/** The ledger hashes every transcript, so a store that still has the line last seen has the texts that were indexed. */
function openIfCurrent(file: string, ledger: Ledger): Database.Database | null {
  let db: Database.Database | undefined;
  try {
    db = new Database(file, { timeout: writerWaitMs, fileMustExist: true });
    const query = "SELECT ledger_seq AS seq, ledger_sha256 AS sha256 FROM origin WHERE build = ?";
    const seen = db.prepare<[string], { seq: number; sha256: string | null }>(query).get(build);
    if (seen && ledger.sha256At(seen.seq) === seen.sha256) return db;
  } catch (error) {
    if (codeOf(error) === "" || isOutOfRoom(error)) {
      db?.close();
      throw error;
    }
  }
  db?.close();
  return null;
}

function created(db: Database.Database): Database.Database {
  try {
    // With a write-ahead log, one asker can read while another builds.
    db.pragma("journal_mode = WAL");
    db.transaction(() => db.exec(schema).prepare("INSERT INTO origin VALUES (?, -1, NULL)").run(build))();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}
