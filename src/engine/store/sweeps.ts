import { hadResolvedBy } from "../../contract/counting.js";
import type { Market } from "../../contract/market.js";
import type { Answer, Seal, Sweep, SweepPart, SweepRun, SweepVoid } from "../../contract/records.js";
import { eventOf } from "../../record/ledger/lines.js";
import { isForecast } from "../../record/rules/answers.js";
import { isSelfReported } from "../../record/rules/blame.js";
import { nearestDate, notFound } from "../../text/nearest.js";
import type { CodedRow } from "./coded-columns.js";
import { codedColumns, withParams } from "./coded-columns.js";
import type { Ledger } from "./ledger.js";
import { type StatusRow, statusOf } from "./markets.js";
import { type RunRow, runOf } from "./runs.js";
import type { Sql } from "./sql.js";

export type SweepHead = Pick<Sweep, "date" | "season" | "startedAtMs" | "endedAtMs">;

interface VoidRow extends CodedRow {
  agent: string | null;
  condition_id: string | null;
  is_reversal: number;
  reason: string;
  at_ms: number;
}

const heads = "SELECT date, season, started_at_ms AS startedAtMs, ended_at_ms AS endedAtMs FROM sweeps";

export class Sweeps {
  constructor(
    private readonly sql: Sql,
    private readonly ledger: Ledger,
  ) {}

  add({ date, season, startedAtMs }: Omit<SweepHead, "endedAtMs">, markets: Market[]): void {
    this.ledger.record(() => {
      this.sql.run(
        "INSERT INTO sweeps (date, season, started_at_ms, rule_book_id) VALUES (?, ?, ?, (SELECT max(id) FROM rule_books))",
        ...[date, season, startedAtMs],
      );
      for (const [position, market] of markets.entries()) {
        const listing = JSON.stringify({ ...market, description: "" });
        this.sql.run(
          "INSERT INTO swept_markets VALUES (?, ?, ?, ?, NULL)",
          market.conditionId,
          date,
          position,
          listing,
        );
      }
      return eventOf("sweep-started", { date, startedAtMs });
    });
  }

  setPricesAtEnd(conditionId: string, pricesMicros: number[] | null): void {
    const json = pricesMicros && JSON.stringify(pricesMicros);
    this.sql.run("UPDATE swept_markets SET prices_at_end = ? WHERE condition_id = ?", json, conditionId);
  }

  end(date: string, atMs: number): void {
    this.sql.run("UPDATE sweeps SET ended_at_ms = ? WHERE date = ?", atMs, date);
  }

  /** Forgets a sweep that nobody answered. Its markets and duels are free for the next. */
  discard(date: string): void {
    const conditionIds = this.sql.column<string>("SELECT condition_id FROM swept_markets WHERE date = ?", date);
    this.sql.run("DELETE FROM sweeps WHERE date = ?", date);
    this.sql.run(
      `DELETE FROM markets WHERE condition_id IN (SELECT value FROM json_each(?)) AND state NOT IN ('resolved', 'void')
       AND NOT EXISTS (SELECT 1 FROM rounds WHERE rounds.condition_id = markets.condition_id)`,
      JSON.stringify(conditionIds),
    );
  }

  /** `part` names a market by its condition id. */
  addVoid(part: SweepPart, voided: SweepVoid, isReversal: boolean): void {
    this.ledger.record(() => {
      const reason = this.sql.asStored(voided.reason);
      this.sql.run(
        "INSERT INTO sweep_voids (date, agent, condition_id, is_reversal, reason, at_ms, code, params) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ...[
          part.date,
          part.agent ?? null,
          part.market ?? null,
          Number(isReversal),
          reason,
          voided.atMs,
          ...codedColumns(voided),
        ],
      );
      return eventOf(isReversal ? "sweep-unvoid" : "sweep-void", { ...part, ...voided, reason });
    });
  }

  dateOfMarket(conditionId: string): string | null {
    return this.sql.value("SELECT date FROM swept_markets WHERE condition_id = ?", conditionId);
  }

  last(): SweepHead | undefined {
    return this.sql.all<SweepHead>(`${heads} ORDER BY date DESC LIMIT 1`)[0];
  }

  has(date: string): boolean {
    return this.sql.value("SELECT 1 FROM sweeps WHERE date = ?", date) !== null;
  }

  get(date: string): Sweep {
    const sweep = this.#sweeps(`${heads} WHERE date = ?`, date)[0];
    if (sweep) return sweep;
    const dates = this.sql.column<string>("SELECT date FROM sweeps ORDER BY date DESC");
    throw notFound(`There is no sweep of ${date}.`, nearestDate(date, dates), "`pitboss sweeps` lists them.");
  }

  all(): Sweep[] {
    return this.#sweeps(`${heads} ORDER BY date`);
  }

  /** Differs after any change to what `all` gives. */
  revision(): string {
    return this.sql.value("SELECT token FROM sweeps_revision") ?? "";
  }

  newestDates(limit: number): string[] {
    return this.sql.column("SELECT date FROM sweeps ORDER BY date DESC LIMIT ?", limit);
  }

  #sweeps(query: string, ...parameters: (string | number)[]): Sweep[] {
    return this.sql.all<SweepHead>(query, ...parameters).map((head) => {
      const seal = this.#seal(head.date);
      const voids = this.sql.all<VoidRow>("SELECT * FROM sweep_voids WHERE date = ? ORDER BY id", head.date);
      const voidOf = (agent: string | null, conditionId: string | null): SweepVoid | null => {
        const row = voids.findLast((each) => each.agent === agent && each.condition_id === conditionId);
        if (!row || row.is_reversal) return null;
        return withParams({ reason: row.reason, atMs: row.at_ms, code: row.code, params: row.params });
      };
      const markets = this.sql
        .all<StatusRow & { listing: string; prices_at_end: string | null; closing_prices: string | null }>(
          // A round's market may have closed once already, before the venue put its close off and it was swept.
          `SELECT listing, prices_at_end, state, result, iif(seen_at_ms >= ?, closings.prices, NULL) AS closing_prices
           FROM swept_markets JOIN markets USING (condition_id) LEFT JOIN closings USING (condition_id)
           WHERE date = ? ORDER BY position`,
          seal?.sealedAtMs ?? null,
          head.date,
        )
        .map((row) => {
          const status = statusOf(row);
          const resolvedBeforeSeal = hadResolvedBy(status.result, seal?.sealedAtMs ?? Infinity);
          const market: Market = JSON.parse(row.listing);
          const pricesAtEndMicros: number[] | null = JSON.parse(row.prices_at_end ?? "null");
          const closingPricesMicros: number[] | null = JSON.parse(row.closing_prices ?? "null");
          const voided = voidOf(null, market.conditionId);
          return { market, pricesAtEndMicros, closingPricesMicros, status, resolvedBeforeSeal, void: voided };
        });
      const runs = this.sql
        .all<RunRow>("SELECT * FROM runs WHERE sweep_date = ? ORDER BY id", head.date)
        .map((row) => sweepRunOf(row, voidOf(row.agent, null)));
      return { ...head, markets, runs, seal, void: voidOf(null, null) };
    });
  }

  #seal(date: string): Seal | null {
    const [seal] = this.sql.all<Seal>(
      `SELECT date, sha256, previous_sha256 AS previousSha256, forecasts, sealed_at_ms AS sealedAtMs,
       published_at_ms AS publishedAtMs FROM seals LEFT JOIN publications USING (date) WHERE date = ?`,
      date,
    );
    return seal ?? null;
  }
}

function sweepRunOf(row: RunRow, excused: SweepVoid | null): SweepRun {
  const run = runOf(row);
  const answers: Answer[] = JSON.parse(row.answers ?? "[]");
  const ended = answers.some(isForecast) ? "ok" : row.exit === "infra" ? "infra" : "failed";
  const status = row.exit === null ? "running" : ended;
  const selfReported = status === "infra" && isSelfReported(run);
  return { ...run, status, timedOut: row.exit === "timeout", answers, selfReported, excused };
}
