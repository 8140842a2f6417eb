import { deflateSync, inflateSync } from "node:zlib";
import type { RunEnding, TimedEvent, Usage } from "../../contract/agent.js";
import { unknownUsage } from "../../contract/agent.js";
import type { Transcript } from "../../contract/answers.js";
import type { Cli, RosterEntry } from "../../contract/contestant.js";
import type { RecentRun } from "../../contract/digest.js";
import type { Failure } from "../../contract/failure.js";
import type { Answer, Run } from "../../contract/records.js";
import type { Resources } from "../../contract/resources.js";
import { runFactsOf, unknownFacts } from "../../contract/run-facts.js";
import { roundTranscriptPath, sweepTranscriptPath } from "../../record/export-paths.js";
import type { RunExit } from "../../record/rules/blame.js";
import { notFound } from "../../text/nearest.js";
import type { Sql } from "./sql.js";
import { type UsageRow, usageColumns, usageOf, usageParameters, usageValuesOf } from "./usage-columns.js";

/** A baseline calls no model, however its run ends. */
const noUsage: Usage = { inputTokens: 0, outputTokens: 0, costUsd: 0 };

export interface RunRow extends UsageRow {
  id: number;
  agent: string;
  name: string;
  cli: Cli | null;
  reasoning: string | null;
  requested_model: string;
  facts: string;
  failure: string | null;
  exit: RunExit | null;
  exit_code: number | null;
  answers: string | null;
  resources: string | null;
}

export function runOf(row: RunRow): Run {
  return {
    runId: row.id,
    agent: row.agent,
    name: row.name,
    cli: row.cli,
    reasoning: row.reasoning,
    requestedModel: row.requested_model,
    ...unknownFacts,
    ...JSON.parse(row.facts),
    exitCode: row.exit_code,
    usage: usageOf(row),
    failure: row.failure === null ? null : JSON.parse(row.failure),
    ...(row.resources && { resources: JSON.parse(row.resources) }),
  };
}

const recentRuns = `SELECT id AS runId, round_id AS roundId, sweep_date AS sweepDate, exit_code AS exitCode,
  CASE WHEN instr(answers, '{"probabilities":') OR EXISTS (SELECT 1 FROM fills WHERE run_id = runs.id) THEN 'answered'
    WHEN exit IS NULL THEN 'running'
    WHEN exit IN ('infra', 'timeout') THEN exit
    WHEN exit = 'done' OR exit_code = 0 THEN 'declined'
    ELSE 'crashed' END AS outcome
  FROM runs`;

/** The runs of rounds and sweeps alike, with their transcripts. */
export class Runs {
  constructor(private readonly sql: Sql) {}

  add(
    play: { roundId: number } | { sweepDate: string },
    entrant: Pick<RosterEntry, "key" | "name" | "model" | "reasoning"> & Pick<Run, "cli">,
    prompt: string,
  ): void {
    const runId = this.sql.run(
      `INSERT INTO runs (round_id, sweep_date, agent, name, cli, reasoning, requested_model, ${usageColumns})
       VALUES (?, ?, ?, ?, ?, ?, ?, ${usageParameters})`,
      "roundId" in play ? play.roundId : null,
      "sweepDate" in play ? play.sweepDate : null,
      entrant.key,
      entrant.name,
      entrant.cli,
      entrant.reasoning,
      entrant.model,
      ...usageValuesOf(entrant.cli === "baseline" ? noUsage : unknownUsage),
    );
    this.sql.run("INSERT INTO prompts VALUES (?, ?)", runId, prompt);
  }

  /** With no `exit` the run stays open, and only keeps its figures against a crash. */
  end(
    runId: number,
    exit: RunExit | null,
    ending: RunEnding,
    answers: Answer[] | null = null,
    resources?: Resources,
  ): void {
    this.setUsage(runId, ending.usage);
    this.sql.run(
      "UPDATE runs SET exit = ?, exit_code = ?, answers = ?, failure = ?, facts = ?, resources = ? WHERE id = ?",
      exit,
      ending.exitCode,
      answers && JSON.stringify(answers),
      ending.failure && JSON.stringify(ending.failure),
      JSON.stringify(runFactsOf(ending)),
      resources ? JSON.stringify(resources) : null,
      runId,
    );
  }

  setUsage(runId: number, usage: Usage): void {
    this.sql.run(
      `UPDATE runs SET (${usageColumns}) = (${usageParameters}) WHERE id = ? AND cli IS NOT 'baseline'`,
      ...usageValuesOf(usage),
      runId,
    );
  }

  /** Ends a run that no process has, with whatever figures it had stored. */
  endAsStored(runId: number, exit: RunExit, failure: Failure): void {
    this.sql.run("UPDATE runs SET exit = ?, failure = ? WHERE id = ?", exit, JSON.stringify(failure), runId);
  }

  /** An agent's latest runs, newest first. */
  latestOf(agent: string, limit: number, only: "any" | "accountable" = "any"): RecentRun[] {
    const filter = only === "any" ? "" : "AND exit <> 'infra'";
    return this.sql.all(
      `${recentRuns} INDEXED BY runs_in_order WHERE agent = ? ${filter} ORDER BY id DESC LIMIT ?`,
      agent,
      limit,
    );
  }

  /** Refuses a number that no run has. */
  require(runId: number): void {
    if (this.sql.value("SELECT 1 FROM runs WHERE id = ?", runId)) return;
    const near = this.sql.value<number>("SELECT id FROM runs ORDER BY abs(id - ?) LIMIT 1", runId);
    throw notFound(`There is no run ${runId}.`, near);
  }

  outcomeOf(runId: number): RecentRun | undefined {
    return this.sql.all<RecentRun>(`${recentRuns} WHERE id = ?`, runId)[0];
  }

  /** Null if the run's CLI gave none, or the run has not ended or was lost to infrastructure. */
  playedCliVersion(runId: number): string | null {
    return this.sql.value("SELECT facts ->> 'cliVersion' FROM runs WHERE id = ? AND exit <> 'infra'", runId);
  }

  /** The same, for the newest other run of that agent and CLI that has one. */
  otherCliVersion(runId: number): string | null {
    return this.sql.value(
      `SELECT runs.facts ->> 'cliVersion' AS version FROM runs AS own CROSS JOIN runs INDEXED BY runs_in_order
       WHERE own.id = ? AND runs.agent = own.agent AND runs.id <> own.id AND runs.cli = own.cli
         AND runs.exit <> 'infra' AND version IS NOT NULL ORDER BY runs.id DESC LIMIT 1`,
      runId,
    );
  }

  inSweep(date: string): (RecentRun & { agent: string })[] {
    return this.sql.all(`${recentRuns.replace("SELECT", "SELECT agent,")} WHERE sweep_date = ?`, date);
  }

  /** Output that comes after its play's end is dropped, since the ledger has the transcript's hash by then. */
  appendOutput(runId: number, events: TimedEvent[]): void {
    const packed = deflateSync(JSON.stringify(events), { level: 1 });
    this.sql.run(
      "INSERT INTO output_parts (run_id, events) SELECT ?, ? WHERE NOT EXISTS (SELECT 1 FROM transcript_frames WHERE run_id = ?)",
      runId,
      packed,
      runId,
    );
  }

  /** Keeps the published file of a run that was taken back from an export, so that it is published unchanged. */
  addRecoveredTranscript(runId: number, text: Buffer): void {
    this.sql.run("INSERT INTO recovered_transcripts VALUES (?, ?)", runId, deflateSync(text));
  }

  recoveredTranscript(runId: number): string | null {
    const packed = this.sql.value<Buffer>("SELECT text FROM recovered_transcripts WHERE run_id = ?", runId);
    return packed && inflateSync(packed).toString();
  }

  /** Where the export has the run's transcript once it is public. Null if there is no such run. */
  transcriptPath(runId: number): string | null {
    const [run] = this.sql.all<{ agent: string; play: number | string }>(
      "SELECT agent, coalesce(round_id, sweep_date) AS play FROM runs WHERE id = ?",
      runId,
    );
    if (!run) return null;
    return typeof run.play === "number"
      ? roundTranscriptPath(run.play, run.agent)
      : sweepTranscriptPath(run.play, run.agent);
  }

  playOf(runId: number): { roundId: number } | { date: string } {
    const play = this.sql.value<number | string>("SELECT coalesce(round_id, sweep_date) FROM runs WHERE id = ?", runId);
    return typeof play === "number" ? { roundId: play } : { date: String(play) };
  }

  /** The runs of the round with that number, or of the sweep of that date. */
  idsIn(play: string): number[] {
    return this.sql.column("SELECT id FROM runs WHERE round_id = ? OR sweep_date = ?", play, play);
  }

  prompt(runId: number): string | null {
    return this.sql.value("SELECT text FROM prompts WHERE run_id = ?", runId);
  }

  transcript(runId: number): Transcript {
    const parts = this.sql.column<Buffer>("SELECT events FROM output_parts WHERE run_id = ? ORDER BY id", runId);
    return {
      prompt: this.prompt(runId) ?? "",
      events: parts.flatMap((part) => JSON.parse(inflateSync(part).toString())),
    };
  }
}
