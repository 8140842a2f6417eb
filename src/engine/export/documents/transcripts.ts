import type { TimedEvent } from "../../../contract/agent.js";
import type { Transcript } from "../../../contract/operations.js";
import type { Run } from "../../../contract/records.js";
import { secondMs } from "../../../contract/units.js";
import { roundTranscriptPath, sweepTranscriptPath } from "../../format/layout.js";
import { sha256Of } from "../../format/sealed-file.js";
import { isDisclosed, type PublicRecord } from "../public-record.js";

const mostOutputChars = 1_000_000;

export interface TranscriptFile {
  path: string;
  runId: number;
  firstLine: string;
  /** Names the run, so that a file that ends with it is known to be whole and current without reading the rest. */
  lastLine: string;
}

export function publicTranscripts(record: PublicRecord): TranscriptFile[] {
  const clis = new Map(record.everyContestant.map(({ key, cli }) => [key, cli]));
  const fileOf = (path: string, run: Run, prompt: string, runIdentity: string): TranscriptFile => ({
    path,
    runId: run.runId,
    firstLine: `$ ${clis.get(run.agent) ?? run.agent} ${run.requestedModel} ${prompt}`,
    lastLine: `[bench] end of run ${run.runId} (${sha256Of(`${path} ${runIdentity}`).slice(0, 12)})\n`,
  });
  return [
    ...record.sweeps.flatMap(({ date, runs, seal }) =>
      runs.map((run) => fileOf(sweepTranscriptPath(date, run.agent), run, "<sweep prompt>", seal.sha256)),
    ),
    ...record.rounds.filter(isDisclosed).flatMap(({ id, entries, market, startedAtMs }) =>
      entries.map((entry) => {
        const runIdentity = `${market.conditionId} ${startedAtMs} ${entry.bet?.decidedMs}`;
        return fileOf(roundTranscriptPath(id, entry.agent), entry, "<prompt>", runIdentity);
      }),
    ),
  ];
}

/** The paths that must be empty, also where an earlier export filled them. */
export function withheldTranscriptPaths({ rounds }: Pick<PublicRecord, "rounds">): string[] {
  return rounds
    .filter((round) => !isDisclosed(round))
    .flatMap((round) => round.entries.map((entry) => roundTranscriptPath(round.id, entry.agent)));
}

export function transcriptText({ firstLine, lastLine }: TranscriptFile, { prompt, events }: Transcript): string {
  const output = truncated(events.map(eventText).join(""));
  const text = `${firstLine}\n--- prompt ---\n${prompt.trimEnd()}\n--- output ---\n${output}${lastLine}`;
  // Whoever prints the file must not have their terminal driven by it.
  return text.replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "\ufffd");
}

/** Further lines are indented, so an agent cannot forge a line of the harness's own. */
function eventText({ kind, text, offsetMs }: TimedEvent): string {
  const label = kind === "note" ? "bench" : `${kind} ${(offsetMs / secondMs).toFixed(1)}s`;
  return `[${label}] ${text.replace(/\r?\n|[\u2028\u2029]/g, "\n  ")}\n`;
}

/** Keeps both ends, because the answer comes last. */
function truncated(output: string): string {
  if (output.length <= mostOutputChars) return output;
  const kept = mostOutputChars / 2;
  const note = `[bench] ${output.length - mostOutputChars} characters left out`;
  return `${output.slice(0, kept)}\n${note}\n  ${output.slice(-kept)}`;
}
