import type { RosterEntry } from "../../contract/contestant.js";
import { eventOf } from "../../record/ledger/lines.js";
import type { Ledger } from "./ledger.js";
import type { Sql } from "./sql.js";

export class Roster {
  constructor(
    private readonly sql: Sql,
    private readonly ledger: Ledger,
  ) {}

  current(): RosterEntry[] {
    return this.#entries("SELECT entry FROM contestants WHERE position IS NOT NULL ORDER BY position");
  }

  everyone(): RosterEntry[] {
    return this.#entries("SELECT entry FROM contestants ORDER BY rowid");
  }

  /** A contestant that leaves without ever having run is forgotten. */
  replace(entries: RosterEntry[], atMs: number): void {
    this.ledger.record(() => {
      this.sql.run("DELETE FROM contestants WHERE NOT EXISTS (SELECT 1 FROM runs WHERE agent = key)");
      this.sql.run("UPDATE contestants SET position = NULL");
      for (const [position, entry] of entries.entries()) {
        this.sql.run(
          "INSERT INTO contestants VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET entry = excluded.entry, position = excluded.position",
          entry.key,
          JSON.stringify(entry),
          position,
        );
      }
      return eventOf("roster", { contestants: entries, atMs });
    });
  }

  #entries(query: string): RosterEntry[] {
    return this.sql.column<string>(query).map((entry) => JSON.parse(entry));
  }
}
