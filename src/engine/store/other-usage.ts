import type { Usage } from "../../contract/agent.js";
import type { CommandUse } from "../../contract/money.js";
import type { Sql } from "./sql.js";
import { type UsageRow, usageColumns, usageOf, usageParameters, usageValuesOf } from "./usage-columns.js";

export interface OtherUse {
  agent: string;
  kind: CommandUse["kind"] | "discarded-sweep" | "recovered";
  /** Null for a self-check that store format 1 recorded. */
  atMs: number | null;
  usage: Usage;
}

/** What agents spent outside the runs that the store keeps. */
export class OtherUsage {
  constructor(private readonly sql: Sql) {}

  add({ agent, kind, atMs, usage }: OtherUse): void {
    this.sql.run(
      `INSERT INTO other_usage (agent, kind, at_ms, ${usageColumns}) VALUES (?, ?, ?, ${usageParameters})`,
      ...[agent, kind, atMs, ...usageValuesOf(usage)],
    );
  }

  addAll(uses: CommandUse[], atMs: number): void {
    this.sql.transaction(() => {
      for (const use of uses) this.add({ ...use, atMs });
    });
  }

  all(): OtherUse[] {
    return this.sql
      .all<UsageRow & Omit<OtherUse, "usage">>(
        `SELECT agent, kind, at_ms AS atMs, ${usageColumns} FROM other_usage ORDER BY rowid`,
      )
      .map((row) => ({ agent: row.agent, kind: row.kind, atMs: row.atMs, usage: usageOf(row) }));
  }
}
