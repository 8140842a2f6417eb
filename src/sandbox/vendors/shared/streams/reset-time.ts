import { dayMs, hourMs, minuteMs, secondMs, startOfDayMs } from "../../../../contract/units.js";

const unitsMs: Record<string, number> = { d: dayMs, h: hourMs, m: minuteMs, s: secondMs };
const lead = "(?:resets?|try again|retry)";
const amount = String.raw`(\d{1,6}(?:\.\d+)?) ?(d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?)(?![a-z])`;
const delayPattern = new RegExp(`${lead} (?:in|after) ((?:${amount}(?:,? and |,? )?)+)`, "i");
const clockPattern = new RegExp(
  String.raw`${lead}(?: at| on)? (?:([a-z]{3})\w* (\d\d?)\w*,? (?:(\d{4}),? )?(?:at )?)?(\d\d?)(?::(\d\d))? ?([ap])m`,
  "i",
);

/**
 * When a usage limit resets, from words such as `Resets in 4h53m54s` or `try again at 1:04 PM`. Times are read as UTC,
 * which is every sandbox's time zone.
 */
export function resetTimeOf(message: string, nowMs: number): number | null {
  return afterDelay(message, nowMs) ?? atClockTime(message, nowMs);
}

function afterDelay(message: string, nowMs: number): number | null {
  const delay = delayPattern.exec(message)?.[1];
  if (!delay) return null;
  let atMs = nowMs;
  for (const [, count, unit = ""] of delay.toLowerCase().matchAll(new RegExp(amount, "g"))) {
    atMs += Math.round(Number(count) * (unitsMs[unit.charAt(0)] ?? 0));
  }
  return atMs;
}

function atClockTime(message: string, nowMs: number): number | null {
  const match = clockPattern.exec(message);
  if (!match) return null;
  const [, month, day, year = new Date(nowMs).getUTCFullYear(), hour, minute = 0, half = ""] = match;
  const timeMs = ((Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0)) * hourMs + Number(minute) * minuteMs;
  if (month) {
    const atMs = Date.parse(`${month} ${day} ${year} UTC`) + timeMs;
    return atMs > nowMs - dayMs ? atMs : null;
  }
  // The message has no seconds, so a time that has only just passed still means today.
  const todayMs = startOfDayMs(nowMs) + timeMs;
  return todayMs > nowMs - 5 * minuteMs ? todayMs : todayMs + dayMs;
}
