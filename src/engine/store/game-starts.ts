import type { Sql } from "./sql.js";

/** Months of games, and under 10 MB. The bound is a count, so that a wrong clock cannot empty the table. */
const mostStarts = 100_000;

/** When games start, by an event's slug or a market's condition id. A venue stops showing a game that has begun. */
export class GameStarts {
  constructor(private readonly sql: Sql) {}

  /** Null for a game with no known start, and undefined for any other name. */
  get(name: string): number | null | undefined {
    return this.sql.column<number | null>("SELECT starts_at_ms FROM game_starts WHERE name = ?", name)[0];
  }

  keep(starts: ReadonlyMap<string, number | null>): void {
    const changed = [...starts].filter(([name, startsAtMs]) => this.get(name) !== startsAtMs);
    if (changed.length === 0) return;
    this.sql.transaction(() => {
      for (const row of changed) this.sql.run("INSERT OR REPLACE INTO game_starts VALUES (?, ?)", ...row);
      this.sql.run("DELETE FROM game_starts WHERE rowid <= (SELECT max(rowid) FROM game_starts) - ?", mostStarts);
    });
  }
}
