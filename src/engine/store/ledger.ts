import { secondMs } from "../../contract/units.js";
import { type ChainedLine, type LedgerFile, lineAfter } from "../../record/ledger/chain.js";
import type { LedgerEvent } from "../../record/ledger/lines.js";
import type { Sql } from "./sql.js";

const lines = "SELECT seq, sha256, text, month FROM ledger";

/** The public record as a hash chain. The other classes write their lines here, so that no caller can forget to. */
export class Ledger {
  constructor(private readonly sql: Sql) {}

  /** Runs a write and appends the line that it returns, as one transaction. */
  record(write: () => LedgerEvent): void {
    this.sql.transaction(() => {
      const event = write();
      this.add(lineAfter(this.head(), event), event);
    });
  }

  /** For a line that already has its place in the chain. */
  add({ seq, month, sha256, text }: ChainedLine, { type, at }: LedgerEvent): void {
    this.sql.run(
      "INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?)",
      seq,
      month,
      type,
      Math.round(at * secondMs),
      sha256,
      text,
    );
  }

  head(): ChainedLine | null {
    return this.sql.all<ChainedLine>(`${lines} ORDER BY seq DESC LIMIT 1`)[0] ?? null;
  }

  headAtMs(): number | null {
    return this.sql.value("SELECT at_ms FROM ledger ORDER BY seq DESC LIMIT 1");
  }

  sha256At(seq: number): string | null {
    return this.sql.value("SELECT sha256 FROM ledger WHERE seq = ?", seq);
  }

  /** The number of the newest seal or end of a round, or 0. */
  lastPlaySeq(): number {
    return (
      this.sql.value("SELECT max(seq) FROM ledger INDEXED BY ends_of_play WHERE type IN ('seal', 'round-ended')") ?? 0
    );
  }

  /** The numbers of the lines of one type since a time. */
  seqsSince(type: LedgerEvent["type"], sinceMs: number): number[] {
    return this.sql.column(
      "SELECT seq FROM ledger INDEXED BY ledger_by_time WHERE at_ms >= ? AND type = ?",
      sinceMs,
      type,
    );
  }

  /** The latest time past `afterMs` that a line after `seq` bears, or null. */
  latestMsAfter(seq: number, afterMs: number): number | null {
    return this.sql.value(
      "SELECT max(at_ms) FROM ledger INDEXED BY ledger_by_time WHERE at_ms > ? AND seq > ?",
      afterMs,
      seq,
    );
  }

  files(): LedgerFile[] {
    return this.sql
      .all<ChainedLine>(`${lines} WHERE seq IN (SELECT max(seq) FROM ledger GROUP BY month) ORDER BY seq`)
      .map(({ month, seq, sha256 }, index, months) => {
        const query = "SELECT text || char(10) FROM ledger WHERE seq > ? AND seq <= ? ORDER BY seq";
        return {
          month,
          lastSha256: sha256,
          text: () => this.sql.column(query, months[index - 1]?.seq ?? 0, seq).join(""),
        };
      });
  }
}
