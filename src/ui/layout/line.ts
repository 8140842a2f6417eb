import { cleanText } from "../../text/clean.js";
import { isNarrow, textWidth } from "./width.js";

/** Text that is safe for a terminal, and the escape sequences that turn on its style. */
export interface Span {
  readonly text: string;
  readonly style: string;
}

export type Line = Span[];
/** Makes a span in one style. */
export type Tone = (text: string) => Span;

export interface Size {
  width: number;
  height: number;
}

/** Mid-tones of the 256-colour palette, which read on light and dark backgrounds alike. */
export const colors = { accent: 32, good: 29, warn: 136, bad: 167 };
const agentColors = [166, 30, 69, 133, 100, 168, 66, 99];

const boldStyle = "\x1b[1m";
export const inverseStyle = "\x1b[7m";
const colorStyle = (color: number): string => `\x1b[38;5;${color}m`;

/** Every span is made here, so no view can forget to clean untrusted text. */
function tone(style: string): Tone {
  return (text) => ({ text: isNarrow(text) ? text : cleanText(text).replaceAll("\n", " "), style });
}

export const plain = tone("");
export const dim = tone("\x1b[2m");
export const strong = tone(boldStyle);
export const accent = tone(colorStyle(colors.accent));
export const good = tone(colorStyle(colors.good));
export const warn = tone(colorStyle(colors.warn));
export const bad = tone(colorStyle(colors.bad));
export const heading = tone(boldStyle + colorStyle(colors.accent));

export function agentTone(position: number): Tone {
  return tone(colorStyle(agentColors[position % agentColors.length] ?? colors.accent));
}

export function bySign(value: number): Tone {
  if (value === 0) return plain;
  return value > 0 ? good : bad;
}

export function bold({ text, style }: Span): Span {
  return { text, style: style === dim("").style ? style : boldStyle + style };
}

/** A label on a block of its own colour. */
export function badge({ text, style }: Span): Span {
  return { text: ` ${text} `, style: boldStyle + inverseStyle + style };
}

export function spaces(count: number): Span {
  return { text: " ".repeat(Math.max(0, count)), style: "" };
}

export function indented(line: Line): Line {
  return [spaces(1), ...line];
}

/** Joins the parts that are not empty. */
export function joined(parts: (Line | Span)[], separator: Span = dim(" · ")): Line {
  const line: Line = [];
  for (const part of parts) {
    const spans = Array.isArray(part) ? part : [part];
    if (spans.some((span) => span.text !== "")) line.push(...(line.length > 0 ? [separator] : []), ...spans);
  }
  return line;
}

export function lineWidth(line: Line): number {
  return line.reduce((sum, span) => sum + textWidth(span.text), 0);
}

export function textOf(line: Line): string {
  return line.map((span) => span.text).join("");
}

export function toAnsi(line: Line): string {
  return line.map(({ text, style }) => (style === "" ? text : `${style}${text}\x1b[0m`)).join("");
}
