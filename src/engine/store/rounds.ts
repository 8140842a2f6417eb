import type { Coded } from "../../contract/coded.js";
import { roundCounts } from "../../contract/counting.js";
import type { Digest } from "../../contract/digest.js";
import type { Market, MarketStatus } from "../../contract/market.js";
import type { Bet, Entry, Round, RoundKind, RoundState, RoundVoid, VoidCause } from "../../contract/records.js";
import { microsPerUnit } from "../../contract/units.js";
import { publicEntryOf } from "../../record/facts/round.js";
import { eventOf, type RoundStart } from "../../record/ledger/lines.js";
import type { RecentRound } from "../../record/rules/caps.js";
import { scoreBet } from "../../record/rules/scoring.js";
import type { VoidedRound } from "../../record/rules/void-wait.js";
import { notFound } from "../../text/nearest.js";
import type { CodedRow } from "./coded-columns.js";
import { codedColumns, withParams } from "./coded-columns.js";
import type { Facts } from "./facts.js";
import type { Ledger } from "./ledger.js";
import { type StatusRow, statusOf } from "./markets.js";
import type { Prices } from "./prices.js";
import { type RunRow, runOf } from "./runs.js";
import { newSalt } from "./salt.js";
import type { Sql } from "./sql.js";
import type { TranscriptFrames } from "./transcript-frames.js";

interface RoundRow extends StatusRow, CodedRow {
  id: number;
  kind: RoundKind;
  season: string | null;
  stake_micros: number;
  swept_before: number;
  started_at_ms: number;
  ended_at_ms: number | null;
  void_cause: VoidCause | null;
  void_reason: string;
  voided_at_ms: number;
  self_reported_by: string | null;
  listing: string;
}

const withStatus = `SELECT rounds.*, state, result, self_reported_by, code, params
  FROM rounds_with_voids AS rounds JOIN markets USING (condition_id)
  LEFT JOIN (SELECT id AS void_id, self_reported_by, code, params FROM round_voids)
    ON void_id = (SELECT max(id) FROM round_voids WHERE round_id = rounds.id)`;

export class Rounds {
  constructor(
    private readonly sql: Sql,
    private readonly ledger: Ledger,
    private readonly facts: Facts,
    private readonly frames: TranscriptFrames,
    private readonly prices: Prices,
  ) {}

  add(round: RoundStart & { market: Market }): number {
    const { market } = round;
    const roundId = (this.newestIds(1)[0] ?? 0) + 1;
    this.ledger.record(() => {
      this.sql.run(
        `INSERT INTO rounds (id, condition_id, kind, season, category, event, stake_micros, swept_before, started_at_ms,
         listing, rule_book_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT max(id) FROM rule_books))`,
        ...[roundId, market.conditionId, round.kind, round.season, market.category, market.event, round.stakeMicros],
        ...[Number(round.sweptBefore), round.startedAtMs, JSON.stringify(market)],
      );
      return eventOf("round-started", { ...round, id: roundId });
    });
    return roundId;
  }

  /** Every run must have ended, because the line commits to the entries and transcripts as they are. */
  end(roundId: number, atMs: number): void {
    this.ledger.record(() => {
      this.sql.run("UPDATE rounds SET ended_at_ms = ? WHERE id = ?", atMs, roundId);
      const runs = this.get(roundId).entries;
      const [entries, transcripts] = [runs.map(publicEntryOf), this.frames.close("round", runs)];
      return eventOf("round-ended", { roundId, entries, salt: this.addSalt(roundId), atMs, transcripts });
    });
  }

  addSalt(roundId: number, salt: string = newSalt(this.facts, roundId)): string {
    this.sql.run("INSERT INTO round_salts VALUES (?, ?)", roundId, salt);
    return salt;
  }

  /** Null until the round ends, and for a void round whose entries were lost with a disk. */
  saltOf(roundId: number): string | null {
    return this.sql.value("SELECT salt FROM round_salts WHERE round_id = ?", roundId);
  }

  addVoid(roundId: number, voided: RoundVoid): void {
    this.ledger.record(() => {
      const reason = this.sql.asStored(voided.reason);
      this.sql.run(
        `INSERT INTO round_voids (round_id, cause, reason, at_ms, self_reported_by, code, params, cut_short)
         SELECT id, ?, ?, ?, ?, ?, ?, ended_at_ms IS NULL FROM rounds WHERE id = ?`,
        ...[voided.cause, reason, voided.atMs, voided.selfReportedBy, ...codedColumns(voided), roundId],
      );
      return eventOf("void", { ...voided, roundId, reason });
    });
  }

  reverseVoid(roundId: number, grounds: Coded & { reason: string }, atMs: number): void {
    this.ledger.record(() => {
      const query =
        "INSERT INTO round_voids (round_id, reason, at_ms, code, params, cut_short) VALUES (?, ?, ?, ?, ?, 0)";
      this.sql.run(query, roundId, grounds.reason, atMs, ...codedColumns(grounds));
      return eventOf("unvoid", { ...grounds, roundId, atMs });
    });
  }

  wasCutShort(roundId: number): boolean {
    return this.sql.value("SELECT cut_short FROM rounds_with_voids WHERE id = ?", roundId) === 1;
  }

  get(roundId: number): Round {
    const round = this.#rounds(`${withStatus} WHERE id = ?`, roundId)[0];
    if (round) return round;
    const nearest = this.sql.value<number>("SELECT id FROM rounds ORDER BY abs(id - ?) LIMIT 1", roundId);
    throw notFound(`There is no round ${roundId}.`, nearest, "`pitboss rounds` lists them.");
  }

  /** The round as a report gives it: with its closing prices, and while it is pending, with what its bets are worth. */
  priced(roundId: number): Round {
    const round = this.get(roundId);
    const { listed, closing } = this.prices.of(round.market.conditionId);
    if (closing) round.closingPricesMicros = closing.pricesMicros;
    if (round.state === "resolved" || round.state === "void") return round;
    round.listedNow = listed;
    for (const bet of round.entries.flatMap((entry) => entry.bet ?? [])) {
      const priceMicros = listed?.pricesMicros[round.market.outcomes.indexOf(bet.outcome)];
      bet.valueNowMicros =
        priceMicros === undefined ? null : Math.round(bet.sharesMicros * (priceMicros / microsPerUnit));
    }
    return round;
  }

  onMarket(conditionId: string): Round | undefined {
    return this.#rounds(`${withStatus} WHERE condition_id = ?`, conditionId)[0];
  }

  all(): Round[] {
    return this.#rounds(`${withStatus} ORDER BY id`);
  }

  newest(limit: number): Round[] {
    return this.#rounds(`${withStatus} ORDER BY id DESC LIMIT ?`, limit);
  }

  firstStartedAtMs(): number | null {
    return this.sql.value("SELECT started_at_ms FROM rounds WHERE id = 1");
  }

  newestIds(limit: number): number[] {
    return this.sql.column("SELECT id FROM rounds ORDER BY id DESC LIMIT ?", limit);
  }

  voidedSince(sinceMs: number): Digest["voids"] {
    return this.sql.all(
      `SELECT round_id AS roundId, cause FROM round_voids AS own WHERE at_ms >= ? AND cause IS NOT NULL
       AND id = (SELECT max(id) FROM round_voids WHERE round_id = own.round_id) ORDER BY id`,
      sinceMs,
    );
  }

  /** The rounds that are running or await their result, newest first. */
  pendingIds(): number[] {
    return this.sql.column(
      `SELECT id FROM markets INDEXED BY unsettled_markets CROSS JOIN rounds_with_voids USING (condition_id)
       WHERE state NOT IN ('resolved', 'void') AND void_cause IS NULL
       UNION SELECT id FROM rounds_with_voids WHERE ended_at_ms IS NULL AND void_cause IS NULL ORDER BY id DESC`,
    );
  }

  /** The rounds whose clock has not stopped, void or not. */
  unendedIds(): number[] {
    return this.sql.column("SELECT id FROM rounds WHERE ended_at_ms IS NULL ORDER BY id");
  }

  /** For each agent, its last rounds that count, newest first. The query narrows them down, and `roundCounts` decides. */
  countedFor(agents: string[], limit: number): Round[][] {
    const idsByAgent = agents.map((agent) =>
      this.sql.column<number>(
        `SELECT rounds.id FROM runs CROSS JOIN rounds_with_voids AS rounds ON rounds.id = round_id
         CROSS JOIN markets USING (condition_id)
         WHERE agent = ? AND state = 'resolved' AND kind = 'regular' AND season IS NOT NULL AND void_cause IS NULL
         AND ended_at_ms IS NOT NULL ORDER BY round_id DESC LIMIT ?`,
        agent,
        limit,
      ),
    );
    const rounds = [...new Set(idsByAgent.flat())].map((id) => this.get(id)).filter(roundCounts);
    return idsByAgent.map((ids) => ids.flatMap((id) => rounds.find((round) => round.id === id) ?? []));
  }

  startedSince(sinceMs: number): RecentRound[] {
    return this.sql
      .all<Omit<RecentRound, "running" | "void"> & { running: number; void: number }>(
        `SELECT kind, category, event, started_at_ms AS startedAtMs, ended_at_ms IS NULL AS running,
         void_cause IS NOT NULL AS void FROM rounds_with_voids WHERE started_at_ms >= ?`,
        sinceMs,
      )
      .map((row) => ({ ...row, running: row.running === 1, void: row.void === 1 }));
  }

  lastStartMs(): number | null {
    return this.sql.value("SELECT max(started_at_ms) FROM rounds");
  }

  /** The rounds that infrastructure cut short since the last one that was played to its end, oldest first. */
  voidedSinceLastSuccess(): VoidedRound[] {
    return this.sql.all(
      `SELECT round_id AS id, started_at_ms AS startedAtMs, at_ms AS voidedAtMs
       FROM round_voids INDEXED BY voids_by_round CROSS JOIN rounds ON rounds.id = round_id
       WHERE cut_short AND cause NOT IN ('operator', 'market') AND round_id >= coalesce(
         (SELECT min(id) FROM rounds WHERE started_at_ms =
           (SELECT started_at_ms FROM rounds_with_voids WHERE NOT cut_short AND +ended_at_ms IS NOT NULL ORDER BY id DESC LIMIT 1)
         ), 0)
       ORDER BY round_id`,
    );
  }

  #rounds(query: string, ...parameters: (string | number)[]): Round[] {
    return this.sql.all<RoundRow>(query, ...parameters).map((row) => {
      const status = statusOf(row);
      const round: Round = {
        id: row.id,
        kind: row.kind,
        season: row.season,
        state: stateOf(row, status),
        market: JSON.parse(row.listing),
        status,
        stakeMicros: row.stake_micros,
        sweptBefore: row.swept_before === 1,
        startedAtMs: row.started_at_ms,
        endedAtMs: row.ended_at_ms,
        void: row.void_cause && {
          cause: row.void_cause,
          reason: row.void_reason,
          atMs: row.voided_at_ms,
          selfReportedBy: row.self_reported_by,
          ...withParams({ code: row.code, params: row.params }),
        },
        entries: [],
      };
      round.entries = this.#entries(round);
      return round;
    });
  }

  #entries({ id, state, market, status }: Round): Entry[] {
    return this.sql
      .all<RunRow & { bet: string | null }>(
        "SELECT runs.*, bet FROM runs LEFT JOIN fills ON run_id = id WHERE round_id = ? ORDER BY id",
        id,
      )
      .map((row) => {
        const bet: Bet | null = row.bet === null ? null : JSON.parse(row.bet);
        const score = state === "resolved" && status.result ? scoreBet(bet, market.outcomes, status.result) : null;
        return Object.assign(runOf(row), { exitReason: row.exit === "done" ? ("bet" as const) : row.exit, bet, score });
      });
  }
}

function stateOf(row: RoundRow, status: MarketStatus): RoundState {
  if (row.void_cause !== null) return "void";
  if (row.ended_at_ms === null) return "running";
  return status.result ? "resolved" : "awaiting_resolution";
}
