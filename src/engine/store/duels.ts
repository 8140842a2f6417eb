import type { Duel } from "../../contract/records.js";
import type { Sql } from "./sql.js";

const duels = "SELECT id, agent, name, old_model AS oldModel, new_model AS newModel, date FROM duels";

export class Duels {
  constructor(private readonly sql: Sql) {}

  queue(duel: Omit<Duel, "id" | "date">): Duel {
    const id = this.sql.run(
      "INSERT INTO duels (agent, name, old_model, new_model) VALUES (?, ?, ?, ?)",
      duel.agent,
      duel.name,
      duel.oldModel,
      duel.newModel,
    );
    return { id, ...duel, date: null };
  }

  withdraw(duelId: number): void {
    this.sql.run("DELETE FROM duels WHERE id = ?", duelId);
  }

  join(duelId: number, date: string): void {
    this.sql.run("UPDATE duels SET date = ? WHERE id = ?", date, duelId);
  }

  /** The duels of that day's sweep, or with null the queued ones. */
  on(date: string | null): Duel[] {
    return this.sql.all(`${duels} WHERE date IS ? ORDER BY id`, date);
  }

  all(): Duel[] {
    return this.sql.all(`${duels} ORDER BY id`);
  }
}
