// The answers to `retry`, `acknowledge` and `log`.
import type { EngineLog } from "../contract/engine-log.js";
import type { Warning } from "../contract/notices.js";
import type { Retried, RetrySummary } from "../contract/retry.js";
import { cleanLine } from "./clean.js";
import { capitalised } from "./format.js";
import { dueWords } from "./money.js";
import { startAdvice } from "./service.js";

const outcomeWords: Record<Retried["outcome"], string> = {
  works: "works again",
  failing: "still fails",
  lifted: "is lifted",
};

/** A sentence for each thing that was tried, those that still fail first, and then one on what follows. */
export function retriedWords({ tried, status }: RetrySummary): string[] {
  const outcomes = tried
    .toSorted((a, b) => Number(b.outcome === "failing") - Number(a.outcome === "failing"))
    .map(({ what, outcome, problem }) => cleanLine(`${capitalised(what)} ${outcomeWords[outcome]}. ${problem ?? ""}`));
  const next = status.paused
    ? "Play is still paused."
    : status.engine === "running"
      ? dueWords(status)
      : `No engine is running. ${startAdvice(status.service)}`;
  return [...(outcomes.length > 0 ? outcomes : ["Nothing was failing that can be tried again."]), next];
}

export function acknowledgedWords({ title, acknowledged }: Warning): string {
  return acknowledged
    ? `Acknowledged: ${title}. That lasts until it gets worse, or goes and comes back.`
    : `Needs you again: ${title}.`;
}

export function logPlaceWords({ place, journal, lines }: EngineLog): string {
  const file = lines.length > 0 ? `The whole log is in ${place}.` : `Nothing is logged in ${place}.`;
  return journal ? `${file} \`${journal}\` also has what systemd saw, such as a start that failed.` : file;
}
