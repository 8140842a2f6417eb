import { dayMs, startOfDayMs } from "../../contract/units.js";

/** The ISO week, such as `2026-W41`. A week runs from Monday, and belongs to the year of its Thursday. */
export function isoWeekOf(atMs: number): string {
  const daysSinceMonday = (new Date(atMs).getUTCDay() + 6) % 7;
  const thursdayMs = startOfDayMs(atMs) + (3 - daysSinceMonday) * dayMs;
  const year = new Date(thursdayMs).getUTCFullYear();
  const week = Math.floor((thursdayMs - Date.UTC(year, 0, 1)) / (7 * dayMs)) + 1;
  return `${year}-W${String(week).padStart(2, "0")}`;
}
