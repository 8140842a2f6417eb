import type { Market } from "../../contract/market.js";
import type { Warning } from "../../contract/notices.js";
import type { Sql } from "./sql.js";

export type AlertEvent = "opened" | "reminder" | "recovered";

interface Payloads {
  publish: null;
  alert: { incidentId: number; event: AlertEvent } | { warning: Warning } | { digestSinceMs: number };
  stamp: { authority: string };
  redeem: { agent: string; market: Market };
}

export type OutboxKind = keyof Payloads;

export interface OutboxItem<Kind extends OutboxKind = OutboxKind> {
  id: number;
  payload: Payloads[Kind];
  /** When it was first due. */
  createdAtMs: number;
  dueAtMs: number;
  failures: number;
  lastError: string | null;
}

/** Pending side effects. Each is written in the transaction that causes it. */
export class Outbox {
  constructor(private readonly sql: Sql) {}

  add<Kind extends OutboxKind>(kind: Kind, payload: Payloads[Kind], dueAtMs: number): void {
    const query = "INSERT INTO outbox (kind, payload, created_at_ms, due_at_ms) VALUES (?, ?, ?, ?)";
    this.sql.run(query, kind, JSON.stringify(payload), dueAtMs, dueAtMs);
  }

  /** Oldest first. */
  owed<Kind extends OutboxKind>(kind: Kind): OutboxItem<Kind>[] {
    return this.sql
      .all<Omit<OutboxItem<Kind>, "payload"> & { payload: string }>(
        `SELECT id, payload, created_at_ms AS createdAtMs, due_at_ms AS dueAtMs, failures, last_error AS lastError
         FROM outbox WHERE kind = ? ORDER BY id`,
        kind,
      )
      .map((row) => ({ ...row, payload: JSON.parse(row.payload) }));
  }

  stampsOwedBy(authority: string): OutboxItem<"stamp">[] {
    return this.owed("stamp").filter(({ payload }) => payload.authority === authority);
  }

  nextDueMs(afterMs: number): number | null {
    return this.sql.value("SELECT min(due_at_ms) FROM outbox WHERE due_at_ms > ?", afterMs);
  }

  /** An item that was tried before its time counts as first due at that try. */
  postpone(
    itemId: number,
    { failures, dueAtMs, lastError }: Pick<OutboxItem, "failures" | "dueAtMs" | "lastError">,
    nowMs: number,
  ): void {
    const query = `UPDATE outbox SET failures = ?, due_at_ms = ?, last_error = ?, created_at_ms = min(created_at_ms, ?)
      WHERE id = ?`;
    this.sql.run(query, failures, dueAtMs, lastError, nowMs, itemId);
  }

  /** Items that have failed are due again now, whatever their back-off. */
  retryNow(nowMs: number): void {
    this.sql.run("UPDATE outbox SET due_at_ms = ? WHERE failures > 0", nowMs);
  }

  remove(itemId: number): void {
    this.sql.run("DELETE FROM outbox WHERE id = ?", itemId);
  }
}
