import { deflateSync } from "node:zlib";
import type { Duel } from "../../contract/records.js";
import type { RunExit } from "../../record/rules/blame.js";
import type { PaidRun } from "./paid-runs.js";
import { runState } from "./paid-runs.js";
import type { Sql } from "./sql.js";

export interface EndedRun extends Pick<PaidRun, "state"> {
  runId: number;
  agent: string;
  sweepDate: string | null;
  exit: RunExit;
  costUsd: number | null;
}

/** Writes that only `restore --catch-up` makes, on a copy that no engine has opened. */
export class Recovery {
  constructor(private readonly sql: Sql) {}

  /** Empties an append-only table, which is then filled again from the export. */
  empty(table: "ledger" | "round_salts" | "changelog"): void {
    this.without(`${table}_never_go`, () => this.sql.run(`DELETE FROM ${table}`));
  }

  /** Runs writes that a trigger forbids. */
  without(trigger: `${string}_never_${"go" | "change"}`, write: () => void): void {
    const definition = this.sql.value<string>("SELECT sql FROM sqlite_schema WHERE name = ?", trigger) ?? "";
    this.sql.run(`DROP TRIGGER ${trigger}`);
    write();
    this.sql.run(definition);
  }

  endedRuns(): EndedRun[] {
    return this.sql.all(`SELECT id AS runId, agent, sweep_date AS sweepDate, exit, cost_usd AS costUsd, ${runState}
      FROM runs WHERE exit IS NOT NULL ORDER BY id`);
  }

  /** The runs that were taken back from a site which no longer had their transcripts. */
  runsWithoutTranscript(): number[] {
    return this.sql.column("SELECT run_id FROM recovered_transcripts WHERE text = ?", deflateSync(""));
  }

  replaceDuels(duels: Duel[]): void {
    this.sql.run("DELETE FROM duels");
    for (const { id, agent, name, oldModel, newModel, date } of duels) {
      const query = "INSERT INTO duels VALUES (?, ?, ?, ?, ?, (SELECT date FROM sweeps WHERE date = ?))";
      this.sql.run(query, id, agent, name, oldModel, newModel, date);
    }
  }

  countResults(conditionId: string): number {
    return this.sql.value("SELECT count(*) FROM results WHERE condition_id = ?", conditionId) ?? 0;
  }
}
