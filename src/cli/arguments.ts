// Argument parsers for commander. An error that one throws is reported as bad usage, with exit code 2.
import { InvalidArgumentError } from "commander";
import { dateOf } from "../contract/units.js";

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

/** Tables show a round as `#42`, so that spelling works too. */
export function recordId(text: string): number {
  if (/^#?\d{1,15}$/.test(text)) return Number(text.replace("#", ""));
  throw new InvalidArgumentError("It must be a number, such as 42.");
}

/** An empty argument is usually a shell variable that was not set. */
export function someText(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}

export function day(text: string): string {
  const atMs = Date.parse(`${text}T00:00:00Z`);
  // The parser reads 2026-02-30 as a day in March.
  if (!Number.isNaN(atMs) && dateOf(atMs) === text) return text;
  throw new InvalidArgumentError("It must be a date such as 2026-10-09.");
}

export function roundOrDay(text: string): number | string {
  return /^\d{4}-/.test(text) ? day(text) : recordId(text);
}

export function sha256(text: string): string {
  if (/^[0-9a-f]{64}$/i.test(text)) return text.toLowerCase();
  throw new InvalidArgumentError("It must be 64 hexadecimal digits.");
}

/** For an option that may be given more than once. */
export function repeated<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}
