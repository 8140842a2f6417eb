import type { IndexProgress, SearchAnswer, SearchHit } from "../contract/search.js";
import { formatCount, formatGrouped, listWords } from "./format.js";
import { shown } from "./shown.js";
import { wordsOf } from "./words.js";

export function indexingWords({ runsDone, runsTotal }: IndexProgress): string {
  return `Indexing, newest first: ${formatGrouped(runsDone)} of ${formatCount(runsTotal, "run", formatGrouped)}.`;
}

/** Empty if no run is under way. */
export function runningWords(running: number): string {
  if (running === 0) return "";
  return `${formatCount(running, "run")} under way ${running === 1 ? "is left out until it ends" : "are left out until they end"}.`;
}

/** `Looked through 35 questions, 20 rationales and 24 transcripts, from 2026-10-01 to 2026-10-09.` */
export function scopeWords({
  markets,
  bets,
  transcripts,
  running,
  firstDate,
  lastDate,
}: SearchAnswer["scope"]): string {
  const counts = listWords([
    formatCount(markets, "question", formatGrouped),
    formatCount(bets, "rationale", formatGrouped),
    formatCount(transcripts, "transcript", formatGrouped),
  ]);
  const days = firstDate === lastDate ? `of ${firstDate}` : `from ${firstDate} to ${lastDate}`;
  return `Looked through ${counts}${firstDate === null ? "" : `, ${days}`}. ${runningWords(running)}`.trimEnd();
}

export function noHitWords(typed: string): string {
  const { length } = wordsOf(typed);
  if (length === 0) return `Nothing matches ${shown(typed)}: it has no letter or digit to look for.`;
  const rule = length === 1 ? "Only whole words match." : "Every word must be there, and whole.";
  const operators = /\s(?:OR|AND)\s/i.test(typed)
    ? " OR and AND are read as words, so leave them out. For either of two words, search twice."
    : "";
  return `Nothing matches ${shown(typed)}. ${rule}${operators}`;
}

export const hitKindWords: Record<SearchHit["kind"], string> = {
  market: "question",
  bet: "rationale",
  transcript: "transcript",
};

/** `round 12`, `sweep`, `round 12 (void)`. */
export function roundOrSweepWords({ roundId, isVoid = false }: { roundId: number | null; isVoid?: boolean }): string {
  return `${roundId === null ? "sweep" : `round ${roundId}`}${isVoid ? " (void)" : ""}`;
}
