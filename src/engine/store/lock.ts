import Database from "better-sqlite3";
import { Refusal } from "../../contract/failure.js";
import type { Home } from "../core/home.js";
import { explainingFaults } from "./store-error.js";

export class HomeBusy extends Refusal {}

/** Returns the way to release it. The kernel releases it too, however its holder dies. */
export function lockHome(home: Home): () => void {
  return explainingFaults(home.lockFile, () => {
    // Without a moment's patience, two that ask together could both be refused.
    const db = new Database(home.lockFile, { timeout: 100 });
    try {
      db.pragma("journal_mode = MEMORY");
      db.exec("BEGIN EXCLUSIVE");
    } catch (error) {
      db.close();
      if (!(error instanceof Database.SqliteError && error.code === "SQLITE_BUSY")) throw error;
      throw new HomeBusy(
        `An engine is already running on ${home.dir}. Attach with \`pitboss\`, or end it with \`pitboss stop\`.`,
      );
    }
    return () => db.close();
  });
}
