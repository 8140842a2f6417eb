import type { AuditEntry, ChangelogEntry } from "../../contract/records.js";
import type { Sql } from "./sql.js";

const audit = "SELECT id, at_ms AS atMs, actor, action, subject, reason FROM audit";

/** The audit log and the changelog, which only ever grow. */
export class History {
  constructor(private readonly sql: Sql) {}

  addAudit({ atMs, actor, action, subject, reason }: Omit<AuditEntry, "id">): void {
    const query = "INSERT INTO audit (at_ms, actor, action, subject, reason) VALUES (?, ?, ?, ?, ?)";
    this.sql.run(query, atMs, actor, action, subject, reason);
  }

  newestAudit(limit: number): AuditEntry[] {
    return this.sql.all(`${audit} ORDER BY id DESC LIMIT ?`, limit);
  }

  allAudit(): AuditEntry[] {
    return this.sql.all(`${audit} ORDER BY id`);
  }

  addChange({ date, change, reason }: ChangelogEntry): void {
    this.sql.run("INSERT INTO changelog (date, change, reason) VALUES (?, ?, ?)", date, change, reason);
  }

  changes(): ChangelogEntry[] {
    return this.sql.all("SELECT date, change, reason FROM changelog ORDER BY id");
  }
}
