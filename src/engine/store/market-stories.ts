import type { SweepOfMarket } from "../../contract/answers.js";
import type { Market } from "../../contract/market.js";
import type { RecordedResult } from "../../contract/market-story.js";
import type { Stamp } from "../../contract/records.js";
import type { LedgerLine } from "../../record/ledger/lines.js";
import { auditSubjects } from "../../record/ledger/subjects.js";
import { type StatusRow, statusOf } from "./markets.js";
import type { Sql } from "./sql.js";
import { isSweepPartVoid } from "./standing-void.js";

/** What a line of the ledger is about, spelt as the index `ledger_by_topic` has it. */
const lineTopic =
  "coalesce(text ->> 'subject', text ->> 'date', text ->> 'condition_id', 'round ' || (text ->> 'round_id'))";

/** Each kind of name that a market of the record has, as a table and an indexed expression. */
const nameSources = {
  round: ["rounds", "listing ->> 'id'"],
  sweep: ["swept_markets", "listing ->> 'id'"],
  veto: ["vetoed_listings", "listing ->> 'id'"],
  condition: ["markets", "condition_id"],
  vetoedCondition: ["vetoes", "condition_id"],
} as const;

export type NameSource = keyof typeof nameSources;

/** Looks one market up across the record, always by an index. */
export class MarketStories {
  constructor(private readonly sql: Sql) {}

  keepSwept({ conditionId, description }: Market): void {
    this.sql.run("INSERT INTO swept_descriptions VALUES (?, ?)", conditionId, description);
  }

  keepVetoed(market: Market): void {
    this.sql.run("INSERT OR REPLACE INTO vetoed_listings VALUES (?, ?)", market.conditionId, JSON.stringify(market));
  }

  /** Null for a market that an earlier release swept, or that a restore took from an export. */
  sweptDescription(conditionId: string): string | null {
    return this.sql.value("SELECT description FROM swept_descriptions WHERE condition_id = ?", conditionId);
  }

  /** As the market was listed for its round, or else for its sweep, or else at its veto. */
  listing(conditionId: string): Market | null {
    const query = `SELECT coalesce((SELECT listing FROM rounds WHERE condition_id = ?),
      (SELECT listing FROM swept_markets WHERE condition_id = ?),
      (SELECT listing FROM vetoed_listings WHERE condition_id = ?))`;
    return JSON.parse(this.sql.value(query, conditionId, conditionId, conditionId) ?? "null");
  }

  /** The condition ids of the markets that had that short id in a round, a sweep or a veto. */
  withShortId(id: string): string[] {
    const listed = ["rounds", "swept_markets", "vetoed_listings"].flatMap((table) =>
      this.sql.column<string>(`SELECT condition_id FROM ${table} WHERE listing ->> 'id' = ?`, id),
    );
    // A veto's line has the condition id, and the audit entry after it the short id.
    const vetoed = this.linesAbout(auditSubjects.market(id))
      .flatMap(({ seq }) => this.linesBetween(seq - 1, seq - 1))
      .flatMap((line) => (line.type === "veto" && !line.afterwards ? line.condition_id : []));
    return [...new Set([...listed, ...vetoed])];
  }

  isVetoed(conditionId: string): boolean {
    return this.sql.value("SELECT 1 FROM vetoes WHERE condition_id = ?", conditionId) !== null;
  }

  wasEverVetoed(conditionId: string): boolean {
    return this.linesAbout(conditionId).some(({ type }) => type === "veto");
  }

  /** One page of names, in order. */
  namesAfter(source: NameSource, after: string, limit: number): string[] {
    const [table, name] = nameSources[source];
    return this.sql.column(`SELECT ${name} FROM ${table} WHERE ${name} > ? ORDER BY ${name} LIMIT ?`, after, limit);
  }

  sweepOf(conditionId: string): SweepOfMarket | null {
    const whole = isSweepPartVoid({ date: "swept.date" });
    const own = isSweepPartVoid({ date: "swept.date", conditionId: "swept.condition_id" });
    const [row] = this.sql.all<{ date: string; is_void: 0 | 1 }>(
      `SELECT date, ${whole} OR ${own} AS is_void
       FROM swept_markets AS swept WHERE condition_id = ?`,
      conditionId,
    );
    return row ? { date: row.date, isVoid: row.is_void === 1 } : null;
  }

  results(conditionId: string): RecordedResult[] {
    const query = "SELECT state, result, recorded_at_ms FROM results WHERE condition_id = ? ORDER BY id";
    return this.sql
      .all<StatusRow & { recorded_at_ms: number | null }>(query, conditionId)
      .map((row) => ({ ...statusOf(row), recordedAtMs: row.recorded_at_ms }));
  }

  linesAbout(topic: string): LedgerLine[] {
    const query = `SELECT text FROM ledger INDEXED BY ledger_by_topic WHERE json_valid(text) AND ${lineTopic} = ? ORDER BY seq`;
    return this.sql.column<string>(query, topic).map((text) => JSON.parse(text));
  }

  linesBetween(firstSeq: number, lastSeq: number): LedgerLine[] {
    const query = "SELECT text FROM ledger WHERE seq BETWEEN ? AND ? ORDER BY seq";
    return this.sql.column<string>(query, firstSeq, lastSeq).map((text) => JSON.parse(text));
  }

  /** The first stamp of that line or a later one, which vouches for all before it. */
  stampCovering(seq: number): Stamp | null {
    const query = "SELECT seq, authority, time_ms AS timeMs FROM stamps WHERE seq >= ? ORDER BY seq, time_ms LIMIT 1";
    return this.sql.all<Stamp>(query, seq)[0] ?? null;
  }
}
