import type { Market } from "../../contract/market.js";
import type { Sql } from "./sql.js";

export type AlertEvent = "opened" | "reminder" | "recovered";

interface Payloads {
  publish: null;
  alert: { incidentId: number; event: AlertEvent };
  redeem: { agent: string; market: Market };
}

export type OutboxKind = keyof Payloads;

export interface OutboxItem<Kind extends OutboxKind> {
  id: number;
  payload: Payloads[Kind];
  createdAtMs: number;
  dueAtMs: number;
  failures: number;
}

/** Side effects that are owed. Each is written in the transaction that gives rise to it. */
export class Outbox {
  constructor(private readonly sql: Sql) {}

  add<Kind extends OutboxKind>(kind: Kind, payload: Payloads[Kind], nowMs: number, delayMs: number = 0): void {
    const query = "INSERT INTO errands (kind, payload, created_at_ms, due_at_ms) VALUES (?, ?, ?, ?)";
    this.sql.run(query, kind, JSON.stringify(payload), nowMs, nowMs + delayMs);
  }

  /** Oldest first. */
  owed<Kind extends OutboxKind>(kind: Kind): OutboxItem<Kind>[] {
    return this.sql
      .all<Omit<OutboxItem<Kind>, "payload"> & { payload: string }>(
        `SELECT id, payload, created_at_ms AS createdAtMs, due_at_ms AS dueAtMs, failures
         FROM errands WHERE kind = ? ORDER BY id`,
        kind,
      )
      .map((row) => ({ ...row, payload: JSON.parse(row.payload) }));
  }

  nextDueMs(afterMs: number): number | null {
    return this.sql.value("SELECT min(due_at_ms) FROM errands WHERE due_at_ms > ?", afterMs);
  }

  postpone(errandId: number, failures: number, dueAtMs: number): void {
    this.sql.run("UPDATE errands SET failures = ?, due_at_ms = ? WHERE id = ?", failures, dueAtMs, errandId);
  }

  /** Those that have failed are due again now. */
  hasten(nowMs: number): void {
    this.sql.run("UPDATE errands SET due_at_ms = ? WHERE failures > 0", nowMs);
  }

  remove(errandId: number): void {
    this.sql.run("DELETE FROM errands WHERE id = ?", errandId);
  }
}
