import type { Duel } from "../../contract/records.js";
import type { Sql } from "./sql.js";

/** Writes that only `restore --catch-up` makes, on a copy that no engine has opened. */
export class Recovery {
  constructor(private readonly sql: Sql) {}

  /** Empties an append-only table, which is then filled again from the export. */
  empty(table: "ledger" | "round_salts" | "changelog"): void {
    const guard = `${table}_never_go`;
    const definition = this.sql.value<string>("SELECT sql FROM sqlite_schema WHERE name = ?", guard) ?? "";
    for (const statement of [`DROP TRIGGER ${guard}`, `DELETE FROM ${table}`, definition]) this.sql.run(statement);
  }

  replaceDuels(duels: Duel[]): void {
    this.sql.run("DELETE FROM duels");
    for (const { id, agent, name, oldModel, newModel, date } of duels) {
      const query = "INSERT INTO duels VALUES (?, ?, ?, ?, ?, (SELECT date FROM sweeps WHERE date = ?))";
      this.sql.run(query, id, agent, name, oldModel, newModel, date);
    }
  }

  countResults(conditionId: string): number {
    return this.sql.value("SELECT count(*) FROM results WHERE condition_id = ?", conditionId) ?? 0;
  }
}
