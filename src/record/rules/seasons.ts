import { dateOf } from "../../contract/units.js";

/** The start dates of the seasons that have begun. The last is the current season's, and none means pre-season. */
export function begunSeasons(seasons: string[], nowMs: number): string[] {
  return seasons.filter((start) => start <= dateOf(nowMs));
}

/** The start date of the season at that time, or null in pre-season. */
export function seasonAt(seasons: string[], atMs: number): string | null {
  return begunSeasons(seasons, atMs).at(-1) ?? null;
}

export function rulesAreFrozen(seasons: string[], nowMs: number): boolean {
  return begunSeasons(seasons, nowMs).length >= 2;
}

/** The configured dates, if they leave every begun season and the season of every play as it is. Else the stored ones. */
export function reviseSeasons(stored: string[], configured: string[], nowMs: number, lastPlayMs: number): string[] {
  const begun = begunSeasons(stored, Math.max(nowMs, lastPlayMs));
  const keepsThePast = begun.every((start, index) => configured[index] === start);
  const added = configured.slice(begun.length);
  return keepsThePast && added.every((start) => start > dateOf(lastPlayMs)) ? configured : stored;
}

/** Whether the revised dates have a season under way that the stored ones lack. That cannot be taken back. */
export function beginsSeason(stored: string[], revised: string[], nowMs: number): boolean {
  return begunSeasons(revised, nowMs).length > begunSeasons(stored, nowMs).length;
}

/**
 * What becomes of the configured dates. They are `free` to be adopted if only dates to come differ. A season that would
 * begin at once needs an `amendment`, so it is `too-late` once the rules are frozen.
 */
export function seasonChangeOf(
  stored: string[],
  configured: string[],
  nowMs: number,
  lastPlayMs: number,
): "none" | "free" | "amendment" | "too-late" | "rewrites-past" {
  if (stored.join() === configured.join()) return "none";
  if (reviseSeasons(stored, configured, nowMs, lastPlayMs) === stored) return "rewrites-past";
  if (!beginsSeason(stored, configured, nowMs)) return "free";
  return rulesAreFrozen(stored, nowMs) ? "too-late" : "amendment";
}
