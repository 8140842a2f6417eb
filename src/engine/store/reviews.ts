import type { PassedTurn } from "../../contract/review.js";
import type { Sql } from "./sql.js";

export interface StoredReview {
  runId: number;
  roundId: number | null;
  date: string | null;
  allowanceMs: number;
  turn: PassedTurn;
}

/** The runs that timed out in silence. Each gets its row as its self-check's turn begins. All of it is private. */
export class Reviews {
  constructor(private readonly sql: Sql) {}

  /** `untilMs` is when the last market of the run's play closes. */
  add(runId: number, allowanceMs: number, untilMs: number): void {
    this.sql.run("INSERT INTO reviews (run_id, allowance_ms, until_ms) VALUES (?, ?, ?)", runId, allowanceMs, untilMs);
  }

  has(runId: number): boolean {
    return this.sql.value("SELECT 1 FROM reviews WHERE run_id = ?", runId) !== null;
  }

  pass(runId: number, turn: PassedTurn): void {
    this.sql.run("UPDATE reviews SET passed_turn = ? WHERE run_id = ?", JSON.stringify(turn), runId);
  }

  letStand(runId: number): void {
    this.sql.run("UPDATE reviews SET until_ms = NULL WHERE run_id = ?", runId);
  }

  /** Those that passed their turn and may still be judged, whether or not their play is void. */
  openAt(nowMs: number): StoredReview[] {
    return this.sql
      .all<Omit<StoredReview, "turn"> & { turn: string }>(
        `SELECT run_id AS runId, round_id AS roundId, sweep_date AS date, allowance_ms AS allowanceMs, passed_turn AS turn
         FROM reviews CROSS JOIN runs ON runs.id = run_id WHERE until_ms > ? AND exit = 'timeout' AND passed_turn NOT NULL`,
        nowMs,
      )
      .map((row) => ({ ...row, turn: JSON.parse(row.turn) }));
  }
}
