import type { Incident } from "../../contract/records.js";
import { eventOf } from "../../record/ledger/lines.js";
import type { CodedRow } from "./coded-columns.js";
import { codedColumns, withParams } from "./coded-columns.js";
import type { Ledger } from "./ledger.js";
import type { Sql } from "./sql.js";

const incidents = `SELECT id, cause, title, what, fix, evidence, round_id AS roundId, opened_at_ms AS openedAtMs,
  closed_at_ms AS closedAtMs, code, params FROM incidents`;

export class Incidents {
  constructor(
    private readonly sql: Sql,
    private readonly ledger: Ledger,
  ) {}

  add(subject: string, incident: Omit<Incident, "id">): number {
    const { cause, title, what, fix, evidence, roundId, openedAtMs, closedAtMs } = incident;
    let id = 0;
    this.ledger.record(() => {
      id = this.sql.run(
        `INSERT INTO incidents (subject, cause, title, what, fix, evidence, round_id, opened_at_ms, closed_at_ms, code, params)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        ...[subject, cause, title, what, fix, evidence, roundId, openedAtMs, closedAtMs, ...codedColumns(incident)],
      );
      return eventOf("incident", { ...(this.find(id) as Incident), subject });
    });
    return id;
  }

  setEvidence(incidentId: number, evidence: string | null): void {
    this.sql.run("UPDATE incidents SET evidence = ? WHERE id = ?", evidence, incidentId);
  }

  close(incidentId: number, atMs: number): void {
    this.sql.run("UPDATE incidents SET closed_at_ms = ? WHERE id = ?", atMs, incidentId);
  }

  find(incidentId: number): Incident | undefined {
    return this.#read(`${incidents} WHERE id = ?`, incidentId)[0];
  }

  openAbout(subject: string): Incident | undefined {
    const query = `${incidents} INDEXED BY open_incidents WHERE subject = ? AND closed_at_ms IS NULL`;
    return this.#read(query, subject)[0];
  }

  everAbout(subject: string): boolean {
    return this.sql.value("SELECT 1 FROM incidents WHERE subject = ? LIMIT 1", subject) !== null;
  }

  allWithSubjects(): (Incident & { subject: string })[] {
    const query = `${incidents.replace("SELECT", "SELECT subject,")} ORDER BY id`;
    return this.sql.all<CodedRow<Incident> & { subject: string }>(query).map(withParams);
  }

  openSubjects(): string[] {
    return this.sql.column("SELECT subject FROM incidents INDEXED BY open_incidents WHERE closed_at_ms IS NULL");
  }

  open(): Incident[] {
    return this.#read(`${incidents} INDEXED BY open_incidents WHERE closed_at_ms IS NULL ORDER BY id DESC`);
  }

  newest(limit: number): Incident[] {
    return this.#read(`${incidents} ORDER BY id DESC LIMIT ?`, limit);
  }

  /** The titles of those that have ended since a time, and are not about a round. Newest first. */
  endedSince(sinceMs: number, limit: number): string[] {
    const query = "SELECT title FROM incidents WHERE closed_at_ms >= ? AND round_id IS NULL ORDER BY id DESC LIMIT ?";
    return this.sql.column(query, sinceMs, limit);
  }

  all(): Incident[] {
    return this.#read(`${incidents} ORDER BY id`);
  }

  #read(query: string, ...parameters: (string | number)[]): Incident[] {
    return this.sql.all<CodedRow<Incident>>(query, ...parameters).map(withParams);
  }
}
