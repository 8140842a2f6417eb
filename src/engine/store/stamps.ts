import type { Stamp } from "../../contract/records.js";
import type { Sql } from "./sql.js";

const stamps = "SELECT seq, authority, time_ms AS timeMs FROM stamps";

/** The replies of timestamp authorities, each about one line of the ledger. */
export class Stamps {
  constructor(private readonly sql: Sql) {}

  /** An authority's first stamp of a line is the one that is kept. */
  add({ seq, authority, timeMs }: Stamp, reply: Buffer): void {
    this.sql.run("INSERT OR IGNORE INTO stamps VALUES (?, ?, ?, ?)", authority, seq, timeMs, reply);
  }

  lastBy(authority: string): Stamp | null {
    return this.sql.all<Stamp>(`${stamps} WHERE authority = ? ORDER BY seq DESC LIMIT 1`, authority)[0] ?? null;
  }

  all(): Stamp[] {
    return this.sql.all(`${stamps} ORDER BY seq, authority`);
  }

  reply({ seq, authority }: Stamp): Buffer {
    const query = "SELECT reply FROM stamps WHERE authority = ? AND seq = ?";
    return this.sql.value<Buffer>(query, authority, seq) ?? Buffer.alloc(0);
  }
}
