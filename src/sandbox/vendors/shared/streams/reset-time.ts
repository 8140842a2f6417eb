import { dayMs, hourMs, minuteMs, secondMs, startOfDayMs } from "../../../../contract/units.js";

const unitsMs: Record<string, number> = { d: dayMs, h: hourMs, m: minuteMs, s: secondMs };
const months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const weekdays = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
/** A message has no seconds, and takes a moment to arrive, so a time that has only just passed is still meant. */
const justPassedMs = 5 * minuteMs;
/** A date without a year that would be further off than this is a stale one, not next year's. */
const furthestMs = 183 * dayMs;

const lead = "(?:resets?|try again|retry)";
const amount = String.raw`(\d{1,6}(?:\.\d+)?) ?(d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?)(?![a-z])`;
const delayPattern = new RegExp(`${lead} (?:in|after) ((?:${amount}(?:,? and |,? )?)+)`, "i");

const monthName = String.raw`(?:${months.join("|")})[a-z]*\.?`;
const dayNumber = String.raw`\d\d?(?:st|nd|rd|th)?\b`;
const calendarPattern = new RegExp(
  [
    `${lead}(?: at| on| after)? `,
    `(?:(?<dayName>today|tomorrow|${weekdays.join("|")})[a-z]*,? ?)?`,
    String.raw`(?:(?<isoDate>\d{4}-\d\d-\d\d)T?|(?<date>${monthName} ${dayNumber}|${dayNumber} ${monthName})(?:,? (?<year>\d{4}))?)?`,
    String.raw`(?:,? ?(?:at )?(?<hour>\d\d?)(?=:\d\d|\s?[ap]\.?m)(?::(?<minute>\d\d)(?::(?<second>\d\d)(?:\.\d+)?)?)?(?:\s?(?<half>[ap])\.?m\b\.?)?)?`,
    String.raw`(?: ?\(?(?:(?:UTC|GMT)?(?<offset>[+-]\d\d?(?::?\d\d)?)\b|(?<zone>[a-z]+/[\w/+-]+)\)))?`,
  ].join(""),
  "gi",
);

type Fields = Partial<Record<string, string>>;

/**
 * When a usage limit resets, from words such as `Resets in 4h53m54s` or `resets Jan 2, 7am (UTC)`. A time that names no
 * zone is read as UTC, which is every sandbox's time zone.
 */
export function resetTimeOf(message: string, nowMs: number): number | null {
  const times = [...message.matchAll(calendarPattern)].map(({ groups = {} }) => onCalendar(groups, nowMs));
  return afterDelay(message, nowMs) ?? times.find((atMs) => atMs !== null) ?? null;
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

/** The first moment that fits what the message states, and has not passed. */
function onCalendar(fields: Fields, nowMs: number): number | null {
  const { hour = 0, minute = 0, second = 0, half, date, isoDate } = fields;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  const timeMs = hours * hourMs + Number(minute) * minuteMs + Number(second) * secondMs;
  const earliestMs = nowMs - (date || isoDate ? dayMs : justPassedMs);
  const times = possibleDays(fields, nowMs + offsetMsOf(fields, nowMs)).map((startMs) => {
    const localMs = startMs + timeMs;
    return localMs - offsetMsOf(fields, localMs - offsetMsOf(fields, localMs));
  });
  return times.find((atMs) => atMs > earliestMs) ?? null;
}

/** The starts of the days that the message could mean, in order and in its own time zone. */
function possibleDays({ dayName, isoDate, date, year, hour }: Fields, localNowMs: number): number[] {
  if (isoDate) return [Date.parse(isoDate)];
  if (date) {
    const month = months.findIndex((name) => date.toLowerCase().includes(name));
    const inYear = (fullYear: number): number => Date.UTC(fullYear, month, Number(/\d+/.exec(date)?.[0]));
    if (year) return [inYear(Number(year))];
    const thisYear = new Date(localNowMs).getUTCFullYear();
    return [thisYear - 1, thisYear, thisYear + 1].map(inYear).filter((startMs) => startMs < localNowMs + furthestMs);
  }
  if (!hour) return [];
  const inDays = (days: number): number => startOfDayMs(localNowMs) + days * dayMs;
  const name = dayName?.toLowerCase();
  if (name === "tomorrow") return [inDays(1)];
  const week = [-1, 0, 1, 2, 3, 4, 5, 6, 7].map(inDays);
  return name && name !== "today" ? week.filter((startMs) => weekdays[new Date(startMs).getUTCDay()] === name) : week;
}

/** How far the message's zone is ahead of UTC at that moment. */
function offsetMsOf({ offset, zone }: Fields, atMs: number): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d?):?(\d\d)?$/.exec(offset ?? zoneOffsetOf(zone, atMs)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * hourMs + Number(minutes) * minuteMs);
}

/** Text that ends in the zone's offset, such as `GMT-05:00`. */
function zoneOffsetOf(timeZone: string | undefined, atMs: number): string {
  try {
    return timeZone ? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }).format(atMs) : "";
  } catch {
    // The words only looked like a zone's name.
    return "";
  }
}
