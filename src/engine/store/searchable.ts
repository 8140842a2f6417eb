import { inflateSync } from "node:zlib";
import type { TimedEvent } from "../../contract/agent.js";
import type { Market } from "../../contract/market.js";
import type { Sql } from "./sql.js";
import { isSweepPartVoid } from "./standing-void.js";

export interface ListedPlay {
  /** A round's number, or a sweep's date. */
  play: number | string;
  startedAtMs: number;
  isVoid: 0 | 1;
}

export interface ListedRun extends Pick<ListedPlay, "play"> {
  runId: number;
  agent: string;
  hasEnded: 0 | 1;
  /** A live order can fill after its run has ended. */
  hasBet: 0 | 1;
  /** The newest part of its output, which can grow until its play ends. */
  lastPartId: number | null;
}

export interface PlayedMarket extends Pick<Market, "id" | "conditionId" | "question"> {
  /** Voided by itself, within a sweep. */
  isVoid: 0 | 1;
}

const marketColumns = "listing ->> 'id' AS id, condition_id AS conditionId, listing ->> 'question' AS question";

/** The texts that `search` and `sources` cover, and lists of them that are quick to read whole. */
export class Searchable {
  constructor(private readonly sql: Sql) {}

  /** Newest first. */
  plays(): ListedPlay[] {
    return this.sql.all(`
      SELECT id AS play, started_at_ms AS startedAtMs, void_cause IS NOT NULL AS isVoid FROM rounds_with_voids
      UNION ALL SELECT date, started_at_ms, ${isSweepPartVoid({ date: "sweeps.date" })} FROM sweeps
      ORDER BY startedAtMs DESC, play DESC`);
  }

  runs(): ListedRun[] {
    return this.sql.all(`
      SELECT id AS runId, agent, coalesce(round_id, sweep_date) AS play, exit IS NOT NULL AS hasEnded,
        EXISTS (SELECT 1 FROM fills WHERE run_id = runs.id) AS hasBet,
        (SELECT max(id) FROM output_parts WHERE run_id = runs.id) AS lastPartId
      FROM runs ORDER BY id`);
  }

  marketsOf(play: ListedPlay["play"]): PlayedMarket[] {
    if (typeof play === "number")
      return this.sql.all(`SELECT ${marketColumns}, 0 AS isVoid FROM rounds WHERE id = ?`, play);
    const isVoid = isSweepPartVoid({ date: "swept.date", conditionId: "swept.condition_id" });
    return this.sql.all(
      `SELECT ${marketColumns}, ${isVoid} AS isVoid FROM swept_markets AS swept WHERE date = ? ORDER BY position`,
      play,
    );
  }

  /** A market that was both swept and bet on counts once. */
  countMarkets(sinceDate: string): number {
    const query = `SELECT count(*) FROM (SELECT condition_id FROM rounds WHERE started_at_ms >= ?
      UNION SELECT condition_id FROM swept_markets WHERE date >= ?)`;
    return this.sql.value(query, Date.parse(sinceDate), sinceDate) ?? 0;
  }

  /** The rationale of the run's bet, and its quote if it has one. */
  betTexts(runId: number): string[] {
    const query =
      "SELECT value FROM fills, json_each(bet) WHERE run_id = ? AND key IN ('rationale', 'quote') AND type = 'text' ORDER BY key DESC";
    return this.sql.column(query, runId);
  }

  /** Inflates the output a part at a time, so that a reader who stops early pays for no more. */
  *events(runId: number): Generator<TimedEvent> {
    for (const partId of this.sql.column<number>("SELECT id FROM output_parts WHERE run_id = ? ORDER BY id", runId)) {
      const part = this.sql.value<Buffer>("SELECT events FROM output_parts WHERE id = ? AND run_id = ?", partId, runId);
      if (part) yield* JSON.parse(inflateSync(part).toString()) as TimedEvent[];
    }
  }
}
