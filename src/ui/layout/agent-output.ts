import type { TranscriptPart } from "../../record/transcripts/written-answer.js";
import { formatStopwatch } from "../../text/format.js";
import { readableLines } from "../../text/output-lines.js";
import { accent, bad, dim, good, plain, type Span, type Tone, warn } from "./line.js";
import type { Fold, Paragraph } from "./paragraph.js";

export type LineKind = TranscriptPart["kind"];

/** One line of an agent's output. Its lead is the time, then a mark for the kind. */
export interface OutputLine extends Paragraph {
  kind: LineKind;
  eventIndex: number;
  lead: [time: Span, mark: Span];
  fold?: Fold<OutputLine>;
}

export const outputMarks: Record<LineKind, { mark: string; tone: Tone; meaning: string }> = {
  text: { mark: " ", tone: plain, meaning: "text" },
  thought: { mark: "·", tone: dim, meaning: "thought" },
  tool: { mark: "▸", tone: accent, meaning: "tool call" },
  "tool-result": { mark: "◂", tone: dim, meaning: "its result" },
  json: { mark: "{", tone: dim, meaning: "JSON" },
  answer: { mark: "=", tone: plain, meaning: "forecast" },
  note: { mark: "●", tone: good, meaning: "note from Pitboss" },
  retry: { mark: "↻", tone: warn, meaning: "retry" },
  error: { mark: "!", tone: bad, meaning: "error" },
  stderr: { mark: "»", tone: dim, meaning: "stderr" },
  unknown: { mark: "?", tone: dim, meaning: "unknown event" },
};

export function leadOf(kind: LineKind, offsetMs: number): OutputLine["lead"] {
  const { mark, tone } = outputMarks[kind];
  return [dim(`${formatStopwatch(offsetMs).padStart(5)} `), tone(`${mark} `)];
}

export function outputLines({ kind, text, offsetMs, eventIndex }: TranscriptPart): OutputLine[] {
  const lead = leadOf(kind, offsetMs);
  return readableLines(text).map((line) => ({ kind, eventIndex, lead, body: [outputMarks[kind].tone(line)] }));
}
