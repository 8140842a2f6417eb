// A published transcript, as the stretches that its page shows.

import type { AgentEventKind, TimedEvent } from "../../contract/agent.js";
import { answerSpan } from "../../record/rules/find-answer.js";
import { outputHeading, parseTranscript, runIdIn } from "../../record/transcripts/transcript-text.js";
import { cleanMarkup } from "../../text/clean.js";

/** Events of one kind that follow each other, or the prompt. */
export interface Passage {
  kind: AgentEventKind | "prompt";
  text: string;
  offsetMs: number;
  /** Where it lies in the `.txt`, counted from 1. */
  firstLine: number;
  lastLine: number;
  /** Whether it holds the agent's forecasts, its bet or its last words. */
  isAnswer: boolean;
  /** Whether the JSON of its forecasts begins here. */
  opensForecasts?: boolean;
}

const namedKinds: string[] = ["thought", "text", "tool", "tool-result", "retry", "error", "stderr", "note"];

export function passagesOf(file: string): Passage[] {
  const text = cleanMarkup(file);
  const headingAt = text.lastIndexOf(outputHeading);
  if (headingAt < 0) return [passageAt(1, { kind: "unknown", text, offsetMs: 0 })];
  // The parser takes the last line for the closing one, which a damaged file may lack.
  const { prompt, events } = parseTranscript(runIdIn(text) === null ? `${text.trimEnd()}\n\n` : `${text.trimEnd()}\n`);
  const passages = [passageAt(3, { kind: "prompt", text: prompt, offsetMs: 0 })];
  let line = lineCountOf(text.slice(0, headingAt)) + 2;
  for (const event of events.flatMap(withTrueKind)) {
    const [last, next] = [passages.at(-1), passageAt(line, event)];
    line = next.lastLine + 1;
    if (last?.kind !== next.kind) passages.push(next);
    else Object.assign(last, { text: `${last.text}\n${next.text}`, lastLine: next.lastLine });
  }
  markAnswer(passages);
  return passages;
}

export function lineCountOf(text: string): number {
  return text.split("\n").length;
}

function passageAt(firstLine: number, { kind, text, offsetMs }: Pick<Passage, "kind" | "text" | "offsetMs">): Passage {
  return { kind, text, offsetMs, firstLine, lastLine: firstLine + lineCountOf(text) - 1, isAnswer: false };
}

/** Where the export cut a long output, the rest of someone's event hangs on the engine's note, and must not pass for it. */
function withTrueKind(event: TimedEvent): TimedEvent[] {
  if (!namedKinds.includes(event.kind)) return [{ ...event, kind: "unknown" }];
  const note = event.kind === "note" && /^\d+ characters left out(?=\n)/.exec(event.text)?.[0];
  if (!note) return [event];
  return [
    { ...event, text: note },
    { ...event, kind: "unknown", text: event.text.slice(note.length + 1) },
  ];
}

function markAnswer(passages: Passage[]): void {
  const said = passages.filter(({ kind }) => kind === "text");
  const bet = passages.findLast(({ kind, text }) => kind === "tool" && /\bbench bet\b/.test(text));
  for (const passage of [said.at(-1), bet]) if (passage) passage.isAnswer = true;
  const span = answerSpan(said.map(({ text }) => `${text}\n`).join(""));
  if (!span) return;
  let end = 0;
  for (const passage of said) {
    const start = end;
    end += passage.text.length + 1;
    if (start < span.end && end > span.start) passage.isAnswer = true;
    if (start <= span.start && span.start < end) passage.opensForecasts = true;
  }
}
