import Database from "better-sqlite3";
import { Refusal } from "../../contract/failure.js";

/** The store cannot be used as it is. Whatever was committed is still there. */
export class StoreError extends Refusal {}

const restoreAdvice = "Keep the file, and restore a backup into an empty home with `pitboss restore`.";

const explanations: [code: RegExp, explanation: string][] = [
  [/^SQLITE_FULL/, "cannot grow: the disk is full. Free some space."],
  [/^SQLITE_(BUSY|LOCKED)/, "is locked by another program. Close whatever has it open."],
  [/^SQLITE_(CORRUPT|NOTADB)/, `is damaged. ${restoreAdvice}`],
  [
    /^SQLITE_(READONLY|CANTOPEN|PERM)/,
    "cannot be opened for this use. Check its owner and permissions, and its folder's.",
  ],
  [/^SQLITE_IOERR/, "could not be read or written. Check the disk and its free space."],
];

/** Runs SQLite calls, and turns a fault of the file or the disk into words that an operator can act on. */
export function explainingFaults<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const known = error instanceof Database.SqliteError && explanations.find(([code]) => code.test(error.code));
    throw known ? new StoreError(`The store ${file} ${known[1]}`, { cause: error }) : error;
  }
}

export function damagedStore(file: string, finding: string): StoreError {
  return new StoreError(`The store ${file} is damaged (${finding}). ${restoreAdvice}`);
}
