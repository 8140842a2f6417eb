import type Database from "better-sqlite3";
import { explainingFaults } from "./store-error.js";

type Parameter = string | number | Buffer | null;

/** At this level SQLite flushes its write-ahead log only at a checkpoint. */
const synchronousNormal = 1;

/** One connection, with each statement prepared once. */
export class Sql {
  readonly #db: Database.Database;
  readonly #atomically: Database.Transaction<(work: () => unknown) => unknown>;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(db: Database.Database) {
    this.#db = db;
    this.#atomically = db.transaction((work: () => unknown) => work());
  }

  all<Row>(query: string, ...parameters: Parameter[]): Row[] {
    return this.#using(query, (statement) => statement.pluck(false).all(...parameters) as Row[]);
  }

  /** The first column of every row. */
  column<Value>(query: string, ...parameters: Parameter[]): Value[] {
    return this.#using(query, (statement) => statement.pluck().all(...parameters) as Value[]);
  }

  value<Value>(query: string, ...parameters: Parameter[]): Value | null {
    return this.column<Value>(query, ...parameters)[0] ?? null;
  }

  /** The text as a column would give it back, which is without half of a surrogate pair. A ledger line must match that. */
  asStored(text: string): string {
    return this.value<string>("SELECT ?", text) ?? "";
  }

  /** Returns the id of the row that it inserted, if it inserted one. */
  run(query: string, ...parameters: Parameter[]): number {
    return this.#using(query, (statement) => Number(statement.run(...parameters).lastInsertRowid));
  }

  /** Runs the work atomically. Transactions may be nested. */
  transaction<T>(work: () => T): T {
    return explainingFaults(this.#db.name, () => this.#atomically.immediate(work) as T);
  }

  /** For writes that a power cut may lose. They outlast a crash, and the next ordinary commit flushes them too. */
  withoutFlush<T>(work: () => T): T {
    if (this.#db.inTransaction) return work();
    const usual = this.#db.pragma("synchronous", { simple: true });
    this.#db.pragma(`synchronous = ${Math.min(Number(usual), synchronousNormal)}`);
    try {
      return work();
    } finally {
      this.#db.pragma(`synchronous = ${usual}`);
    }
  }

  /** Runs the work on one snapshot of the store, even if another process writes meanwhile. */
  read<T>(work: () => T): T {
    return explainingFaults(this.#db.name, () => this.#atomically.deferred(work) as T);
  }

  close(): void {
    this.#db.close();
  }

  #using<T>(query: string, use: (statement: Database.Statement) => T): T {
    return explainingFaults(this.#db.name, () => {
      const statement = this.#statements.get(query) ?? this.#db.prepare(query);
      this.#statements.set(query, statement);
      return use(statement);
    });
  }
}
