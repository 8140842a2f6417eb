import { cleanText } from "./clean.js";
import { parseJson } from "./json.js";

/** Longer lines are split, which bounds the work of wrapping the few that are on screen. */
export const maxLineChars = 2000;
const pieces = new RegExp(`.{1,${maxLineChars}}`, "gsu");
const maxJsonDepth = 6;

/** An agent's output as lines that are safe for a terminal, with its JSON put into words and no blank line. */
export function readableLines(text: string): string[] {
  return cleanText(withoutJson(text))
    .split("\n")
    .flatMap((line) => withoutJson(line).split("\n"))
    .flatMap((line) => line.trimEnd().match(pieces) ?? []);
}

function withoutJson(text: string): string {
  const value = /^\s*(\{\s*"|\[\s*[[{])/.test(text) ? parseJson(text) : undefined;
  return (value !== undefined && describe(value, 0)) || text;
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
