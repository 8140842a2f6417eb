import type { AgentEventKind, TimedEvent } from "../../contract/agent.js";
import { cleanText } from "../../text/clean.js";
import { formatStopwatch } from "../../text/format.js";
import { accent, bad, dim, good, plain, type Span, type Tone, warn } from "./line.js";
import type { Paragraph } from "./paragraph.js";

/** One line of an agent's output. Its lead is the time, then a mark for the kind. */
export interface OutputLine extends Paragraph {
  lead: [time: Span, mark: Span];
}

export const outputMarks: Record<AgentEventKind, { mark: string; tone: Tone; meaning: string }> = {
  text: { mark: " ", tone: plain, meaning: "text" },
  thought: { mark: "·", tone: dim, meaning: "thought" },
  tool: { mark: "▸", tone: accent, meaning: "tool call" },
  "tool-result": { mark: "◂", tone: dim, meaning: "its result" },
  note: { mark: "●", tone: good, meaning: "note from Pitboss" },
  retry: { mark: "↻", tone: warn, meaning: "retry" },
  error: { mark: "!", tone: bad, meaning: "error" },
  stderr: { mark: "»", tone: dim, meaning: "stderr" },
  unknown: { mark: "?", tone: dim, meaning: "unknown event" },
};

/** Longer lines are split, which bounds the work of wrapping the few that are on screen. */
const pieces = /.{1,2000}/gsu;
const maxJsonDepth = 6;

export function outputLines({ kind, text, offsetMs }: TimedEvent): OutputLine[] {
  const { mark, tone } = outputMarks[kind];
  const lead: OutputLine["lead"] = [dim(`${formatStopwatch(offsetMs).padStart(5)} `), tone(`${mark} `)];
  return cleanText(withoutJson(text))
    .split("\n")
    .flatMap((line) => withoutJson(line).split("\n"))
    .flatMap((line) => line.trimEnd().match(pieces) ?? [])
    .map((line) => ({ lead, body: [tone(line)] }));
}

function withoutJson(text: string): string {
  if (!/^\s*(\{\s*"|\[\s*[[{])/.test(text)) return text;
  try {
    return describe(JSON.parse(text), 0) || text;
  } catch {
    return text;
  }
}

/** JSON as plain text: `outcome Owls · prices (0.62, 0.38)`. A list of objects gets a line for each. */
function describe(value: unknown, depth: number): string {
  if (typeof value === "number") return String(shortened(value));
  if (typeof value !== "object" || value === null) return String(value);
  if (depth > maxJsonDepth) return "…";
  if (Array.isArray(value) && depth <= 1 && value.length > 0 && value.every(isRecord)) {
    return `${value.map((item) => `\n  ${describeFields(item, depth + 1)}`).join("")}\n`;
  }
  const inside = Array.isArray(value)
    ? value.map((item) => describe(item, depth + 1)).join(", ")
    : describeFields(value, depth);
  return depth === 0 ? inside : `(${inside})`;
}

/** Arithmetic leaves tails such as 0.30000000000000004. */
function shortened(value: number): number {
  return Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(3));
}

function describeFields(record: object, depth: number): string {
  return Object.entries(record)
    .map(([key, field]) => `${key} ${describe(field, depth + 1)}`)
    .join(" · ")
    .replaceAll("\n · ", "\n");
}

function isRecord(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
