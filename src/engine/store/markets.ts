import { isSettled, type Market, type MarketStatus, type ResolutionState } from "../../contract/market.js";
import { eventOf } from "../../record/ledger/lines.js";
import type { Ledger } from "./ledger.js";
import type { Sql } from "./sql.js";

export interface StatusRow {
  state: ResolutionState;
  result: string | null;
}

export function statusOf({ state, result }: StatusRow): MarketStatus {
  return { state, result: result === null ? null : JSON.parse(result) };
}

const tableOf = {
  played: "rounds",
  swept: "swept_markets",
  vetoed: "vetoes",
  settled: "(SELECT condition_id FROM markets WHERE state IN ('resolved', 'void'))",
} as const;

export class Markets {
  constructor(
    private readonly sql: Sql,
    private readonly ledger: Ledger,
  ) {}

  /** Adds a market to those that are polled for a result. */
  follow(conditionId: string): void {
    this.sql.run("INSERT OR IGNORE INTO markets (condition_id, state) VALUES (?, 'open')", conditionId);
  }

  /** The markets that have no result yet, each as it was last listed. */
  unsettled(): Market[] {
    return this.#unsettledWhere("TRUE");
  }

  /** Those of them whose prices have not been asked for since their play. */
  neverListed(): Market[] {
    return this.#unsettledWhere("condition_id NOT IN (SELECT condition_id FROM listed_prices)");
  }

  #unsettledWhere(condition: string): Market[] {
    return this.sql
      .column<string>(
        `SELECT coalesce(rounds.listing, swept_markets.listing) FROM markets INDEXED BY unsettled_markets
         LEFT JOIN rounds USING (condition_id) LEFT JOIN swept_markets USING (condition_id)
         WHERE state NOT IN ('resolved', 'void') AND ${condition} ORDER BY condition_id`,
      )
      .map((listing) => JSON.parse(listing));
  }

  /** The markets whose result was recorded or corrected in that time, each as it was last listed. */
  settledBetween(fromMs: number, beforeMs: number): Market[] {
    return this.listings(
      `state IN ('resolved', 'void') AND condition_id IN (SELECT condition_id FROM results
         WHERE coalesce(recorded_at_ms, result ->> 'resolvedAtMs') BETWEEN ? AND ?)`,
      fromMs,
      beforeMs - 1,
    );
  }

  /** The markets of rounds and sweeps that have that condition id, or had that short id in either. */
  named(name: string): Market[] {
    return this.listings("? IN (condition_id, rounds.listing ->> 'id', swept_markets.listing ->> 'id')", name);
  }

  private listings(condition: string, ...values: (string | number)[]): Market[] {
    const query = `SELECT coalesce(rounds.listing, swept_markets.listing) AS latest FROM markets
      LEFT JOIN rounds USING (condition_id) LEFT JOIN swept_markets USING (condition_id)
      WHERE ${condition} AND latest IS NOT NULL ORDER BY condition_id`;
    return this.sql.column<string>(query, ...values).map((listing) => JSON.parse(listing));
  }

  /** When the market last stopped awaiting a result. Null if it still does, or if release 0.1.0 settled it. */
  awaitedUntilMs(conditionId: string): number | null {
    const query = `SELECT recorded_at_ms FROM results WHERE condition_id = ? AND id >
      (SELECT coalesce(max(id), 0) FROM results WHERE condition_id = ? AND state NOT IN ('resolved', 'void'))
      ORDER BY id LIMIT 1`;
    return this.sql.value(query, conditionId, conditionId);
  }

  hasUnsettled(): boolean {
    return (
      this.sql.value(
        "SELECT 1 FROM markets INDEXED BY unsettled_markets WHERE state NOT IN ('resolved', 'void') LIMIT 1",
      ) !== null
    );
  }

  state(conditionId: string): ResolutionState | null {
    return this.sql.value("SELECT state FROM markets WHERE condition_id = ?", conditionId);
  }

  status(conditionId: string): MarketStatus | null {
    const [row] = this.sql.all<StatusRow>("SELECT state, result FROM markets WHERE condition_id = ?", conditionId);
    return row ? statusOf(row) : null;
  }

  /** A result, and any change to one, is appended to the market's results, so that a correction keeps what it replaces. */
  setStatus(conditionId: string, status: MarketStatus, atMs: number): void {
    const { state, result } = status;
    if (!isSettled(state) && !isSettled(this.state(conditionId))) {
      this.sql.run("UPDATE markets SET state = ? WHERE condition_id = ?", state, conditionId);
      return;
    }
    this.ledger.record(() => {
      const isFirst = this.sql.value("SELECT 1 FROM results WHERE condition_id = ?", conditionId) === null;
      const query = "INSERT INTO results (condition_id, state, result, recorded_at_ms) VALUES (?, ?, ?, ?)";
      this.sql.run(query, conditionId, state, result && JSON.stringify(result), atMs);
      return eventOf(isFirst ? "result" : "correction", { ...status, conditionId, atMs });
    });
  }

  /** The earliest time of any result that the market has had since its round began, or null if it has had none. */
  firstResolvedAtMs(conditionId: string): number | null {
    const query = `SELECT min(result ->> 'resolvedAtMs') FROM results LEFT JOIN rounds USING (condition_id)
      WHERE condition_id = ? AND result ->> 'resolvedAtMs' >= coalesce(started_at_ms, 0)`;
    return this.sql.value(query, conditionId);
  }

  /** The later of the market's seal and its round's start, or 0. */
  playedAtMs(conditionId: string): number {
    const query = `SELECT max(at_ms) FROM (SELECT started_at_ms AS at_ms FROM rounds WHERE condition_id = ?
      UNION ALL SELECT sealed_at_ms FROM swept_markets JOIN seals USING (date) WHERE condition_id = ?)`;
    return this.sql.value<number>(query, conditionId, conditionId) ?? 0;
  }

  veto(conditionId: string, atMs: number): void {
    this.ledger.record(() => {
      this.sql.run("INSERT INTO vetoes VALUES (?)", conditionId);
      return eventOf("veto", { conditionId, atMs });
    });
  }

  unveto(conditionId: string, atMs: number): void {
    this.ledger.record(() => {
      this.sql.run("DELETE FROM vetoes WHERE condition_id = ?", conditionId);
      return eventOf("unveto", { conditionId, atMs });
    });
  }

  vetoed(): string[] {
    return this.sql.column("SELECT condition_id FROM vetoes ORDER BY rowid");
  }

  /** The condition ids of those among the markets that have been played, swept, vetoed or settled. */
  thatWere(what: keyof typeof tableOf, markets: Market[]): Set<string> {
    return new Set(
      this.sql.column<string>(
        `SELECT condition_id FROM ${tableOf[what]} WHERE condition_id IN (SELECT value FROM json_each(?))`,
        JSON.stringify(markets.map((market) => market.conditionId)),
      ),
    );
  }
}
