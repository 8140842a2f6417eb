import { dateOf, dayMs } from "../../contract/units.js";
import type { Sql } from "./sql.js";

export interface SiteSize {
  dir: string;
  /** Of the files that are served. */
  bytes: number;
  /** The part of `bytes` that is transcripts. */
  transcriptBytes: number;
  /** What the whole folder takes of its disk. */
  diskBytes: number;
  isOnGitHub: boolean;
}

/** The sizes at one time. Growth is measured against `runs`, so that no pause and no wrong clock dilutes it. */
export interface SizeReading {
  date: string;
  runs: number;
  storeBytes: number;
  site: SiteSize | null;
}

/** How large the store is, and how much it has played. It reads any format, and takes no longer in a long record. */
export class Sizes {
  /** The engine asks at every step, and the answer changes only with a new run. */
  #busiestDay: { key: string; runs: number } | null = null;

  constructor(private readonly sql: Sql) {}

  /** Null for a store in memory. */
  file(): string | null {
    return this.sql.value<string>("SELECT file FROM pragma_database_list WHERE name = 'main'") || null;
  }

  /** It includes what is still in the write-ahead log. */
  bytes(): number {
    return this.sql.value("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size") ?? 0;
  }

  runs(): number {
    return this.sql.value("SELECT max(id) FROM runs") ?? 0;
  }

  /** About how many runs have started since then. */
  runsSince(sinceMs: number): number {
    const query = `SELECT min(id) FROM runs
      WHERE round_id = (SELECT id FROM rounds INDEXED BY rounds_by_start WHERE started_at_ms >= ? ORDER BY started_at_ms LIMIT 1)
      OR sweep_date = (SELECT min(date) FROM sweeps WHERE date >= ?)`;
    const firstId = this.sql.value<number>(query, sinceMs, dateOf(sinceMs));
    return firstId === null ? 0 : this.runs() - firstId + 1;
  }

  /** The runs of the busiest day from then on. */
  mostRunsInADay(sinceMs: number): number {
    const query = `SELECT count(*) AS runs FROM (
        SELECT started_at_ms FROM rounds INDEXED BY rounds_by_start CROSS JOIN runs ON round_id = rounds.id
          WHERE started_at_ms >= ?
        UNION ALL SELECT started_at_ms FROM sweeps CROSS JOIN runs ON sweep_date = date WHERE date >= ?
      ) GROUP BY started_at_ms / ${dayMs} ORDER BY runs DESC LIMIT 1`;
    const key = `${sinceMs} ${this.runs()}`;
    if (this.#busiestDay?.key !== key)
      this.#busiestDay = { key, runs: this.sql.value(query, sinceMs, dateOf(sinceMs)) ?? 0 };
    return this.#busiestDay.runs;
  }
}
