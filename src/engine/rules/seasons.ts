import { dateOf } from "../../contract/units.js";

/** The start dates that have come. The last is the current season's, and none means pre-season. */
export function begunSeasons(seasons: string[], nowMs: number): string[] {
  return seasons.filter((start) => start <= dateOf(nowMs));
}

export function rulesAreFrozen(seasons: string[], nowMs: number): boolean {
  return begunSeasons(seasons, nowMs).length >= 2;
}

/** The configured dates, as far as they leave every begun season, and the season of every play, as it is. */
export function reviseSeasons(stored: string[], configured: string[], nowMs: number, lastPlayMs: number): string[] {
  const begun = begunSeasons(stored, Math.max(nowMs, lastPlayMs));
  const fixedThrough = [...begun, dateOf(lastPlayMs)].sort().at(-1) ?? "";
  return [...begun, ...configured.filter((start) => start > fixedThrough)];
}
