// Dates as a reader writes them. The names are listed here, so that no locale data can change a page.
import { dateOf } from "../contract/units.js";
import { formatTime } from "./format.js";

export const monthNames = "January February March April May June July August September October November December".split(
  " ",
);

/** `2026-10` as `October 2026`. */
export function formatMonth(month: string): string {
  return `${monthNames[Number(month.slice(5, 7)) - 1]} ${month.slice(0, 4)}`;
}

/** `2026-10-09` as `9 October 2026`. */
export function formatLongDate(date: string): string {
  return `${Number(date.slice(8))} ${formatMonth(date)}`;
}

/** `2026-10-09` as `9 Oct 2026`. */
export function formatShortDate(date: string): string {
  return formatLongDate(date).replace(/(?<=[A-Z][a-z]{2})[a-z]+/, "");
}

/** `9 Oct 2026, 14:02 UTC`. */
export function formatMoment(atMs: number): string {
  return `${formatShortDate(dateOf(atMs))}, ${formatTime(atMs).slice(0, 5)} UTC`;
}
