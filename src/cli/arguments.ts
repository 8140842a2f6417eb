// Argument parsers for commander. An error that one throws is reported as bad usage, with exit code 2.
import { InvalidArgumentError } from "commander";
import { dateOf, dayMs, hourMs, minuteMs, startOfDayMs } from "../contract/units.js";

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

/** `#1302` works for a market as `#42` does for a round. */
export function marketName(text: string): string {
  return someText(text).replace(/^#(?=\d+$)/, "");
}

export function runOrPath(text: string): number | string {
  return text.includes("/") ? text : recordId(text);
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

/** A time that may depend on the present one, which in a rehearsal is the home's own. */
export type TimeFrom = (nowMs: number) => number;

const unitMs: Record<string, number> = { m: minuteMs, h: hourMs, d: dayMs, w: 7 * dayMs };

/** A span such as `90m`, `12h`, `3d` or `2w`, a date, a date and time, or a time of day. UTC unless a zone is given. */
export function timeIn(direction: "past" | "future"): (text: string) => TimeFrom {
  const sign = direction === "past" ? -1 : 1;
  return (given) => {
    const text = given.trim();
    const [, count, unit = ""] = /^([1-9]\d{0,3}) ?([mhdw])$/i.exec(text) ?? [];
    if (count) return (nowMs) => nowMs + sign * Number(count) * (unitMs[unit.toLowerCase()] ?? 0);
    const ofDayMs = /^\d\d?:\d\d$/.test(text) ? Date.parse(`1970-01-01T${text.padStart(5, "0")}Z`) : Number.NaN;
    if (ofDayMs >= 0) {
      return (nowMs) => {
        const todayMs = startOfDayMs(nowMs) + ofDayMs;
        return sign * (todayMs - nowMs) > 0 ? todayMs : todayMs + sign * dayMs;
      };
    }
    const [, date, time = "00:00", zone = "Z"] =
      /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/i.exec(text) ?? [];
    const atMs = date ? Date.parse(`${day(date)}T${time}${zone.toUpperCase()}`) : Number.NaN;
    if (Number.isNaN(atMs)) {
      throw new InvalidArgumentError(
        "It must be a span such as 90m, 12h or 3d, or a UTC time such as 08:00, 2026-10-09 or 2026-10-09T08:00.",
      );
    }
    return () => atMs;
  };
}
