import { parseJson } from "../../text/json.js";
import { parseAsWritten, type WrittenObject } from "./written-json.js";

// Far above a real answer, which is some kilobytes nested four deep. They keep a hostile one from stalling the engine.
const maxMessageChars = 1_000_000;
const maxDepth = 32;
const maxScannedChars = 4_000_000;
const maxParses = 1000;
const maxColons = 30_000;

/** The last complete JSON object with `forecasts` in a message, as `parseAsWritten` reads it. Nothing is repaired. */
export function findAnswer(message: string): { forecasts: unknown } | null {
  const span = answerSpan(message);
  const answer = span && message.slice(span.start, span.end);
  if (answer === null || answer.split(":", maxColons).length === maxColons) return null;
  return { forecasts: (parseAsWritten(answer) as WrittenObject).valuesOf("forecasts").at(-1) };
}

/** Where that object is in the message. */
export function answerSpan(message: string): { start: number; end: number } | null {
  const text = message.slice(-maxMessageChars);
  const skippedChars = message.length - text.length;
  const opening = /\{\s*"/g;
  let span: { start: number; end: number } | null = null;
  let scannedChars = 0;
  let parses = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const { end, complete } = scanObject(text, match.index);
    scannedChars += end - match.index;
    if (scannedChars > maxScannedChars || parses > maxParses) return null;
    const candidate = text.slice(match.index, end);
    if (!complete || !candidate.includes('"forecasts"')) continue;
    parses += 1;
    const parsed = parseJson(candidate) as object | undefined;
    if (parsed && "forecasts" in parsed) {
      span = { start: skippedChars + match.index, end: skippedChars + end };
      opening.lastIndex = end;
    }
  }
  return span;
}

function scanObject(text: string, start: number): { end: number; complete: boolean } {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index += 1) {
    const char = text[index];
    if (inString) {
      if (char === "\n") return { end: index, complete: false };
      if (char === "\\") index += 1;
      inString = char !== '"';
    } else if (char === '"') inString = true;
    else if (char === "{" || char === "[") depth += 1;
    else if (char === "}" || char === "]") depth -= 1;
    if (depth === 0 || depth > maxDepth) return { end: index + 1, complete: depth === 0 };
  }
  return { end: text.length, complete: false };
}
