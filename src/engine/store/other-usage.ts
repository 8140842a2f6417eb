import type { Usage } from "../../contract/agent.js";
import type { Sql } from "./sql.js";

export interface OtherUse {
  agent: string;
  kind: "self-check" | "discarded-sweep" | "recovered";
  /** Null for a self-check that store format 1 recorded. */
  atMs: number | null;
  usage: Usage;
}

/** What agents spent outside the runs that the store keeps. */
export class OtherUsage {
  constructor(private readonly sql: Sql) {}

  add({ agent, kind, atMs, usage: { inputTokens, outputTokens, costUsd } }: OtherUse): void {
    this.sql.run(
      "INSERT INTO other_usage VALUES (?, ?, ?, CAST(? AS INTEGER), CAST(? AS INTEGER), ?)",
      ...[agent, kind, atMs, inputTokens, outputTokens, costUsd],
    );
  }

  all(): OtherUse[] {
    return this.sql
      .all<Usage & Omit<OtherUse, "usage">>(
        `SELECT agent, kind, at_ms AS atMs, input_tokens AS inputTokens, output_tokens AS outputTokens, cost_usd AS costUsd
         FROM other_usage ORDER BY rowid`,
      )
      .map(({ agent, kind, atMs, ...usage }) => ({ agent, kind, atMs, usage }));
  }
}
