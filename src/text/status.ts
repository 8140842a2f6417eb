import type { SelfCheck, Status, Upcoming } from "../contract/status.js";
import { formatRelative } from "./format.js";
import { phrases } from "./phrases.js";

export const preSeasonWord = "pre-season";

export function seasonWords(season: number | null): string {
  return season === null ? preSeasonWord : `Season ${season}`;
}

/** Today's rounds out of its slots: `3/5`. */
export function slotsWords({ slots }: Status): string {
  return `${slots.used}/${slots.perDay}`;
}

/** `in 21m · the next slot opens at 14:24`. */
export function upcomingWords({ atMs, why }: Upcoming, nowMs: number): string {
  return phrases(atMs !== null && atMs > nowMs && formatRelative(atMs, nowMs), why);
}

export function selfCheckWord(selfCheck: SelfCheck | null): string {
  if (!selfCheck) return "not run";
  return selfCheck.ok ? "ok" : "FAILED";
}

/** `ok`, `FAILED for grok, venue`. */
export function selfCheckResultWords(selfCheck: SelfCheck): string {
  const failed = selfCheck.checks.filter(({ ok }) => !ok).map(({ name }) => name);
  return selfCheckWord(selfCheck) + (failed.length > 0 ? ` for ${failed.join(", ")}` : "");
}

/** `5m ago · next try in 2m`. The last check always reads as past and the next as future, whatever the clock did. */
export function selfCheckTimesWords({ atMs, retryAtMs }: SelfCheck, nowMs: number): string {
  return phrases(
    formatRelative(Math.min(atMs, nowMs - 1), nowMs),
    retryAtMs !== null && `next try ${formatRelative(Math.max(retryAtMs, nowMs), nowMs)}`,
  );
}

export const modelSourceWords = { catalogue: "from the CLI's catalogue", shipped: "Pitboss's shipped default" };
