import { cleanLine } from "../../text/clean.js";
import type { Optional } from "../../text/phrases.js";
import type { Caption } from "../../text/standings.js";

/** Labelled lines. A fact without a value is left out. */
export function facts(pairs: [label: string, value: Optional<string>][]): string {
  const known = pairs.flatMap(([label, value]) => (value ? { label: cleanLine(label), value: cleanLine(value) } : []));
  const width = Math.max(...known.map(({ label }) => label.length));
  return known.map(({ label, value }) => `${label.padEnd(width)}  ${value}`).join("\n");
}

export function paragraphs(...parts: Optional<string>[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function captioned({ name, scope }: Caption, rows: string): string {
  return `${name}: ${scope}\n${rows}`;
}
