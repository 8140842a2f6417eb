import type { AuditEntry, ChangelogEntry } from "../../contract/records.js";
import { eventOf } from "../../record/ledger/lines.js";
import type { Ledger } from "./ledger.js";
import type { Sql } from "./sql.js";

const audit = "SELECT id, at_ms AS atMs, actor, action, subject, reason FROM audit";
const changes = "SELECT date, change, reason, 'home' AS source FROM changelog";

/** The audit log and the changelog, which only ever grow. */
export class History {
  constructor(
    private readonly sql: Sql,
    private readonly ledger: Ledger,
  ) {}

  addAudit({ atMs, actor, action, subject, reason }: Omit<AuditEntry, "id">): void {
    const query = "INSERT INTO audit (at_ms, actor, action, subject, reason) VALUES (?, ?, ?, ?, ?)";
    this.ledger.record(() => {
      this.sql.run(query, atMs, actor, action, subject, reason);
      return eventOf("audit", this.newestAudit(1)[0] as AuditEntry);
    });
  }

  newestAudit(limit: number): AuditEntry[] {
    return this.sql.all(`${audit} ORDER BY id DESC LIMIT ?`, limit);
  }

  lastSubjectOf(action: string): string | null {
    return this.sql.value("SELECT subject FROM audit WHERE action = ? ORDER BY id DESC LIMIT 1", action);
  }

  allAudit(): AuditEntry[] {
    return this.sql.all(`${audit} ORDER BY id`);
  }

  addChange({ date, change, reason }: Omit<ChangelogEntry, "source">, atMs: number): void {
    this.ledger.record(() => {
      const id = this.sql.run("INSERT INTO changelog (date, change, reason) VALUES (?, ?, ?)", date, change, reason);
      const [stored] = this.sql.all<ChangelogEntry>(`${changes} WHERE id = ?`, id);
      return eventOf("change", { ...(stored as ChangelogEntry), atMs });
    });
  }

  changes(): ChangelogEntry[] {
    return this.sql.all(`${changes} ORDER BY id`);
  }
}
