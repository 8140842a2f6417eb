import type { Usage } from "../../contract/agent.js";
import type { RosterEntry } from "../../contract/contestant.js";
import type { Sql } from "./sql.js";

export class Roster {
  constructor(private readonly sql: Sql) {}

  current(): RosterEntry[] {
    return this.#entries("SELECT entry FROM contestants WHERE position IS NOT NULL ORDER BY position");
  }

  everyone(): RosterEntry[] {
    return this.#entries("SELECT entry FROM contestants ORDER BY rowid");
  }

  /** One who leaves without ever having run is forgotten. */
  replace(entries: RosterEntry[]): void {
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
  }

  addSelfCheckTurn(agent: string, { inputTokens, outputTokens, costUsd }: Usage): void {
    this.sql.run("INSERT INTO self_check_turns VALUES (?, ?, ?, ?)", agent, inputTokens, outputTokens, costUsd);
  }

  selfCheckTurns(): { agent: string; usage: Usage }[] {
    return this.sql
      .all<Usage & { agent: string }>(
        "SELECT agent, input_tokens AS inputTokens, output_tokens AS outputTokens, cost_usd AS costUsd FROM self_check_turns",
      )
      .map(({ agent, ...usage }) => ({ agent, usage }));
  }

  #entries(query: string): RosterEntry[] {
    return this.sql.column<string>(query).map((entry) => JSON.parse(entry));
  }
}
