import type { Usage } from "../../contract/agent.js";
import { dateOf } from "../../contract/units.js";
import type { Sql } from "./sql.js";

/** Anything that may have cost money. */
export interface PaidRun {
  /** The contestant that pays, also for the old side of its duel. */
  agent: string;
  /** `recovered` is what a restored backup lacked, known only as a total. */
  kind: "round" | "sweep" | "self-check" | "recovered";
  /** When its play started. Null for a self-check that store format 1 recorded. */
  atMs: number | null;
  /** A `refused` run was ended by its vendor or its sandbox. One that a void or the engine cut short has `ended`. */
  state: "running" | "refused" | "ended";
  usage: Usage;
}

type Row = Omit<PaidRun, "usage"> & Usage;

const usage = "input_tokens AS inputTokens, output_tokens AS outputTokens, cost_usd AS costUsd";
const runState = `CASE WHEN exit IS NULL THEN 'running'
  WHEN exit = 'infra' AND failure ->> 'cause' NOT IN ('engine', 'venue') THEN 'refused' ELSE 'ended' END AS state`;

export class PaidRuns {
  constructor(private readonly sql: Sql) {}

  /** From the start of a UTC day, or with null the whole record. */
  since(dayStartMs: number | null): PaidRun[] {
    const fromMs = dayStartMs ?? 0;
    const rows = this.sql.all<Row>(
      `SELECT agent, 'round' AS kind, started_at_ms AS atMs, ${runState}, ${usage}
         FROM rounds INDEXED BY rounds_by_start CROSS JOIN runs ON round_id = rounds.id WHERE started_at_ms >= ?
       UNION ALL SELECT
           coalesce((SELECT agent FROM duels WHERE runs.agent GLOB 'duel*' AND runs.agent = 'duel' || duels.id || '-old'), agent),
           'sweep', started_at_ms, ${runState}, ${usage}
         FROM sweeps CROSS JOIN runs ON sweep_date = date WHERE date >= ?
       UNION ALL SELECT agent, replace(kind, 'discarded-', ''), at_ms, 'ended', ${usage}
         FROM other_usage WHERE at_ms >= ? ${dayStartMs === null ? "OR at_ms IS NULL" : ""}`,
      ...[fromMs, dateOf(fromMs), fromMs],
    );
    return rows.map(({ agent, kind, atMs, state, ...used }) => ({ agent, kind, atMs, state, usage: used }));
  }

  /** The usage of an agent's latest runs of a kind, leaving out those that infrastructure cut short. */
  latest(agent: string, kind: Exclude<PaidRun["kind"], "recovered">, limit: number): Usage[] {
    const rows =
      kind === "self-check"
        ? "other_usage INDEXED BY other_usage_in_order WHERE agent = ? AND kind = 'self-check' ORDER BY rowid DESC"
        : `runs INDEXED BY runs_by_agent WHERE agent = ? AND round_id ${kind === "round" ? "> 0" : "IS NULL"}
           AND exit <> 'infra' ORDER BY round_id DESC, id DESC`;
    return this.sql.all(`SELECT ${usage} FROM ${rows} LIMIT ?`, agent, limit);
  }
}
