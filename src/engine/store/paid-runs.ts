import type { Usage } from "../../contract/agent.js";
import type { CommandUse } from "../../contract/money.js";
import { dateOf } from "../../contract/units.js";
import type { Sql } from "./sql.js";
import { isSweepPartVoid } from "./standing-void.js";
import { type UsageRow, usageColumns, usageOf } from "./usage-columns.js";

/** Anything that may have cost money. */
export interface PaidRun {
  /** The contestant that pays, also for the old side of its duel. */
  agent: string;
  /** `recovered` is what a restored backup lacked, and no run accounts for. */
  kind: "round" | "sweep" | CommandUse["kind"] | "recovered";
  /** When its play started. Null for a self-check that store format 1 recorded. */
  atMs: number | null;
  /**
   * A `refused` run was ended by its vendor or its sandbox. One that a void or the engine cut short has `ended`. The cost
   * of one that is `in-total` is part of a `recovered` entry, as a catch-up by release 0.2.0 left it.
   */
  state: "running" | "refused" | "ended" | "in-total";
  usage: Usage;
}

/** The kinds of run whose next one has an estimate. */
export type EstimatedKind = "round" | "sweep" | "self-check";

/** A run that an estimate goes by. A self-check has no id, round or sweep. */
export interface SampleRun {
  runId: number | null;
  roundId: number | null;
  sweepDate: string | null;
  usage: Usage;
}

type Row<Run> = Omit<Run, "usage"> & UsageRow;

export const runState = `CASE WHEN exit IS NULL THEN 'running'
  WHEN cost_usd IS NULL AND runs.id IN (SELECT run_id FROM recovered_transcripts) AND EXISTS (SELECT 1 FROM other_usage
    WHERE other_usage.agent = runs.agent AND kind = 'recovered' AND other_usage.cost_usd > 0) THEN 'in-total'
  WHEN exit = 'infra' AND failure ->> 'cause' NOT IN ('engine', 'venue') THEN 'refused' ELSE 'ended' END AS state`;

const playedRuns = `SELECT id AS runId, round_id AS roundId, sweep_date AS sweepDate, ${usageColumns}
  FROM runs INDEXED BY runs_by_agent WHERE agent = ? AND exit <> 'infra'`;
const hasNoSweepVoid = (agent?: "runs.agent"): string => `NOT ${isSweepPartVoid({ date: "sweep_date", agent })}`;

const latestRuns: Record<EstimatedKind, string> = {
  round: `${playedRuns} AND round_id > 0 AND (SELECT void_cause FROM rounds_with_voids WHERE id = round_id) IS NULL
    ORDER BY round_id DESC`,
  sweep: `${playedRuns} AND round_id IS NULL AND ${hasNoSweepVoid()} AND ${hasNoSweepVoid("runs.agent")}
    ORDER BY id DESC`,
  "self-check": `SELECT NULL AS runId, NULL AS roundId, NULL AS sweepDate, ${usageColumns}
    FROM other_usage INDEXED BY other_usage_in_order WHERE agent = ? AND kind = 'self-check' ORDER BY rowid DESC`,
};

export class PaidRuns {
  constructor(private readonly sql: Sql) {}

  /** From the start of a UTC day, or with null the whole record. */
  since(dayStartMs: number | null): PaidRun[] {
    const fromMs = dayStartMs ?? 0;
    const rows = this.sql.all<Row<PaidRun>>(
      `SELECT agent, 'round' AS kind, started_at_ms AS atMs, ${runState}, ${usageColumns}
         FROM rounds INDEXED BY rounds_by_start CROSS JOIN runs ON round_id = rounds.id WHERE started_at_ms >= ?
       UNION ALL SELECT
           coalesce((SELECT agent FROM duels WHERE runs.agent GLOB 'duel*' AND runs.agent = 'duel' || duels.id || '-old'), agent),
           'sweep', started_at_ms, ${runState}, ${usageColumns}
         FROM sweeps CROSS JOIN runs ON sweep_date = date WHERE date >= ?
       UNION ALL SELECT agent, replace(kind, 'discarded-', ''), at_ms, 'ended', ${usageColumns}
         FROM other_usage WHERE at_ms >= ? ${dayStartMs === null ? "OR at_ms IS NULL" : ""}`,
      ...[fromMs, dateOf(fromMs), fromMs],
    );
    return rows.map((row) => ({
      agent: row.agent,
      kind: row.kind,
      atMs: row.atMs,
      state: row.state,
      usage: usageOf(row),
    }));
  }

  /** An agent's latest runs of a kind, leaving out those that are void, excused or lost to infrastructure. */
  latest(agent: string, kind: EstimatedKind, limit: number): SampleRun[] {
    return this.sql
      .all<Row<SampleRun>>(`${latestRuns[kind]} LIMIT ?`, agent, limit)
      .map((row) => ({ runId: row.runId, roundId: row.roundId, sweepDate: row.sweepDate, usage: usageOf(row) }));
  }
}
