import type { AuditEntry, ChangelogEntry } from "../../contract/records.js";
import { dateOf } from "../../contract/units.js";
import type { CodedChange } from "../../record/codes/change-codes.js";
import { wordedChange } from "../../record/codes/change-codes.js";
import { eventOf } from "../../record/ledger/lines.js";
import type { CodedRow } from "./coded-columns.js";
import { codedColumns, withParams } from "./coded-columns.js";
import type { Ledger } from "./ledger.js";
import type { Sql } from "./sql.js";

const audit = "SELECT id, at_ms AS atMs, actor, action, subject, reason FROM audit";
const changes = "SELECT date, change, reason, 'home' AS source, code, params FROM changelog";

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

  addChange(entry: Omit<ChangelogEntry, "source">, atMs: number): void {
    this.ledger.record(() => {
      const query = "INSERT INTO changelog (date, change, reason, code, params) VALUES (?, ?, ?, ?, ?)";
      const id = this.sql.run(query, entry.date, entry.change, entry.reason, ...codedColumns(entry));
      const [stored] = this.sql.all<CodedRow<ChangelogEntry>>(`${changes} WHERE id = ?`, id).map(withParams);
      return eventOf("change", { ...(stored as ChangelogEntry), atMs });
    });
  }

  /** Adds a new entry, in the words of its code. */
  logChange(coded: CodedChange, atMs: number): ChangelogEntry {
    const entry: ChangelogEntry = { date: dateOf(atMs), ...wordedChange(coded), source: "home" };
    this.addChange(entry, atMs);
    return entry;
  }

  changes(): ChangelogEntry[] {
    return this.sql.all<CodedRow<ChangelogEntry>>(`${changes} ORDER BY id`).map(withParams);
  }
}
