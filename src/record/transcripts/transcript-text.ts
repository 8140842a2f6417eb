// A transcript's published file. The ledger holds hashes of these bytes, so the form of a stored run's file never changes.

import type { TimedEvent } from "../../contract/agent.js";
import type { Transcript } from "../../contract/answers.js";
import type { Run } from "../../contract/records.js";
import { secondMs } from "../../contract/units.js";

const mostOutputChars = 1_000_000;

/** The last of these in a file is the real one: a prompt may quote it, but an event's lines are labelled or indented. */
export const outputHeading = "\n--- output ---\n";

export interface TranscriptFrame {
  firstLine: string;
  /** Identifies the run. A file that ends with this line is whole and current, so the rest need not be read. */
  lastLine: string;
}

export function frameOf(
  run: Pick<Run, "runId" | "agent" | "requestedModel"> & { cli: string | null },
  play: "round" | "sweep",
  mark: string,
): TranscriptFrame {
  return {
    firstLine: `$ ${run.cli ?? run.agent} ${run.requestedModel} ${play === "sweep" ? "<sweep prompt>" : "<prompt>"}`,
    lastLine: `[bench] end of run ${run.runId} (${mark})\n`,
  };
}

export function transcriptText({ firstLine, lastLine }: TranscriptFrame, { prompt, events }: Transcript): string {
  const output = truncated(events.map(eventText).join(""));
  const text = `${firstLine}\n--- prompt ---\n${prompt.trimEnd()}${outputHeading}${output}${lastLine}`;
  // Control characters are replaced, so that printing the file cannot drive a terminal.
  return text.replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "\ufffd");
}

/** Continuation lines are indented, so that an agent cannot forge a `[bench]` line. */
function eventText({ kind, text, offsetMs }: TimedEvent): string {
  const label = kind === "note" ? "bench" : `${kind} ${(offsetMs / secondMs).toFixed(1)}s`;
  return `[${label}] ${text.replace(/\r?\n|[\u2028\u2029]/g, "\n  ")}\n`;
}

/** Drops the middle of a long output, because the answer comes at its end. */
function truncated(output: string): string {
  if (output.length <= mostOutputChars) return output;
  const kept = mostOutputChars / 2;
  const note = `[bench] ${output.length - mostOutputChars} characters left out`;
  return `${output.slice(0, kept)}\n${note}\n  ${output.slice(-kept)}`;
}

/** Reads a published transcript back, with its times to a tenth of a second. */
export function parseTranscript(text: string): Transcript {
  const headingAt = text.includes(outputHeading) ? text.lastIndexOf(outputHeading) : text.length;
  const head = text.slice(0, headingAt);
  const lines = text.slice(headingAt + outputHeading.length).split(/\n(?! {2})/);
  let offsetMs = 0;
  // The last two are the closing line, and the nothing after its line feed.
  const events = lines.slice(0, -2).map((line): TimedEvent => {
    const [label = "", kind = label ? "note" : "unknown", seconds] =
      /^\[(?:bench|([a-z-]+) ([\d.]+)s)\] /.exec(line) ?? [];
    if (seconds !== undefined) offsetMs = Number(seconds) * secondMs;
    return { kind: kind as TimedEvent["kind"], text: line.slice(label.length).replaceAll("\n  ", "\n"), offsetMs };
  });
  return { prompt: head.split("\n").slice(2).join("\n"), events };
}

/** The number that a published transcript gives its run. */
export function runIdIn(text: string): number | null {
  const digits = /^\[bench\] end of run (\d+) /.exec(text.slice(text.lastIndexOf("\n", text.length - 2) + 1))?.[1];
  return digits === undefined ? null : Number(digits);
}
