import type { Closing, MarketPrices, SeenPrices } from "../../contract/market.js";
import { eventOf } from "../../record/ledger/lines.js";
import type { Ledger } from "./ledger.js";
import type { Sql } from "./sql.js";

export interface MarketClose {
  conditionId: string;
  closedAtMs: number;
}

const seenColumns = "prices, seen_at_ms AS seenAtMs";

/** What the venue's prices were after a market's play. Only a closing is part of the record. */
export class Prices {
  constructor(
    private readonly sql: Sql,
    private readonly ledger: Ledger,
  ) {}

  of(conditionId: string): MarketPrices {
    const where = "WHERE condition_id = ?";
    return {
      listed: this.#first(`SELECT ${seenColumns} FROM listed_prices ${where} AND prices IS NOT NULL`, conditionId),
      closing: this.#first(`SELECT ${seenColumns}, closed_at_ms AS closedAtMs FROM closings ${where}`, conditionId),
    };
  }

  /** Ignores a market whose sweep was discarded while the venue answered. */
  keepListed(conditionId: string, seen: SeenPrices | null, closesAtMs: number): void {
    const query =
      "INSERT OR REPLACE INTO listed_prices SELECT condition_id, ?, ?, ? FROM markets WHERE condition_id = ?";
    this.sql.run(query, seen && JSON.stringify(seen.pricesMicros), seen?.seenAtMs ?? null, closesAtMs, conditionId);
  }

  /** The market's close as of its last listing, or null if it has had none since its play. */
  closesAtMs(conditionId: string): number | null {
    return this.sql.value("SELECT closes_at_ms FROM listed_prices WHERE condition_id = ?", conditionId);
  }

  /** The markets that had closed by then, and have neither a result nor closing prices. */
  closedBy(atMs: number): MarketClose[] {
    return this.sql.all(
      `SELECT condition_id AS conditionId, closes_at_ms AS closedAtMs
       FROM markets INDEXED BY unsettled_markets CROSS JOIN listed_prices USING (condition_id)
       WHERE state NOT IN ('resolved', 'void') AND closes_at_ms <= ?
       AND condition_id NOT IN (SELECT condition_id FROM closings) ORDER BY condition_id`,
      atMs,
    );
  }

  keepCrowd(conditionId: string, { pricesMicros, seenAtMs }: SeenPrices): void {
    const query = "INSERT OR REPLACE INTO recent_crowds VALUES (?, ?, ?)";
    this.sql.run(query, seenAtMs, conditionId, JSON.stringify(pricesMicros));
  }

  /** A later crowd was dated by a wrong clock. */
  keepOnlyCrowdsBetween(fromMs: number, untilMs: number): void {
    this.sql.run("DELETE FROM recent_crowds WHERE seen_at_ms < ? OR seen_at_ms > ?", fromMs, untilMs);
  }

  lastCrowd(conditionId: string, fromMs: number, beforeMs: number): SeenPrices | null {
    const query = `SELECT ${seenColumns} FROM recent_crowds WHERE condition_id = ? AND seen_at_ms >= ? AND seen_at_ms < ?
      ORDER BY seen_at_ms DESC LIMIT 1`;
    return this.#first(query, conditionId, fromMs, beforeMs);
  }

  /** Closing prices are entered once, after any seal and before any result, so that none is chosen with hindsight. */
  awaitsClosing(conditionId: string): boolean {
    const query = `SELECT 1 FROM closings WHERE condition_id = ? UNION ALL SELECT 1 FROM results WHERE condition_id = ?
      UNION ALL SELECT 1 FROM swept_markets WHERE condition_id = ? AND date NOT IN (SELECT date FROM seals)`;
    return this.sql.value(query, conditionId, conditionId, conditionId) === null;
  }

  addClosing(conditionId: string, closing: Closing, atMs: number): void {
    const { pricesMicros, seenAtMs, closedAtMs } = closing;
    this.ledger.record(() => {
      const query = "INSERT INTO closings VALUES (?, ?, ?, ?)";
      this.sql.run(query, conditionId, JSON.stringify(pricesMicros), seenAtMs, closedAtMs);
      return eventOf("closing", { ...closing, conditionId, atMs });
    });
  }

  #first<Seen extends SeenPrices>(query: string, ...parameters: (string | number)[]): Seen | null {
    const [row] = this.sql.all<{ prices: string }>(query, ...parameters);
    if (!row) return null;
    const { prices, ...times } = row;
    return { pricesMicros: JSON.parse(prices), ...times } as Seen;
  }
}
