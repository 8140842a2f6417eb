import type { Sql } from "./sql.js";

export interface Changes {
  /** Give this to the next call. */
  revision: number;
  roundIds: number[];
  sweepDates: string[];
  /** Something else changed, such as the roster, the rules or an incident. */
  isHomeChanged: boolean;
}

/** Which parts of the record have changed. Triggers keep it, so no writer can forget to. */
export class Revisions {
  constructor(private readonly sql: Sql) {}

  since(revision: number): Changes {
    const rows = this.sql.all<{ revision: number; part: string }>(
      "SELECT revision, part FROM revisions WHERE revision > ? ORDER BY revision",
      revision,
    );
    const keysAfter = (prefix: string): string[] =>
      rows.flatMap(({ part }) => (part.startsWith(prefix) ? part.slice(prefix.length) : []));
    return {
      revision: rows.at(-1)?.revision ?? revision,
      roundIds: keysAfter("round:").map(Number),
      sweepDates: keysAfter("sweep:"),
      isHomeChanged: rows.some(({ part }) => part === "home"),
    };
  }
}
