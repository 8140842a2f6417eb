import type { TimedEvent } from "../../contract/agent.js";
import { answerSpan } from "../rules/find-answer.js";

/** An event or a part of one, with the event's place among those of its run. */
export interface TranscriptPart extends Omit<TimedEvent, "kind"> {
  /** `json` is JSON that the agent printed, such as a sweep's answer, and `answer` one market's forecast in words. */
  kind: TimedEvent["kind"] | "json" | "answer";
  eventIndex: number;
}

/**
 * A run's events, with its answer cut out of the text around it, however many events it spans, and followed by
 * `namedLines`. Those come last if the transcript lost the answer to a bound.
 */
export function withAnswerApart(events: TimedEvent[], namedLines: string[]): TranscriptPart[] {
  const parts = events.map((event, eventIndex): TranscriptPart => ({ ...event, eventIndex }));
  const last = parts.at(-1);
  if (!last || namedLines.length === 0) return parts;
  const named = (at: TranscriptPart): TranscriptPart[] => namedLines.map((text) => ({ ...at, kind: "answer", text }));
  const said = parts.map(({ kind, text }) => (kind === "text" ? `${text}\n` : "")).join("");
  const span = answerSpan(said);
  if (!span) return [...parts, ...named(last)];

  let end = 0;
  return parts.flatMap((part): TranscriptPart[] => {
    if (part.kind !== "text") return [part];
    const start = end;
    end += part.text.length + 1;
    if (end <= span.start || start >= span.end) return [part];
    const written: TranscriptPart = { ...part, kind: "json", text: said.slice(span.start, span.end) };
    const before = { ...part, text: said.slice(start, span.start) };
    return [
      ...(start <= span.start ? [before, written] : []),
      ...(end > span.end ? [{ ...part, text: said.slice(span.end, end - 1) }, ...named(part)] : []),
    ];
  });
}
