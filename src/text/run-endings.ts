import type { Entry, SweepRun } from "../contract/records.js";
import { phrases } from "./phrases.js";
import { silenceWords } from "./resources.js";
import { decidedWords, exitWords } from "./rounds.js";
import { failureWords } from "./runs.js";

/** How a run of either kind ended, in a few words: `bet at 1:31`, `12 of 30, out of time`. */
export function runEndWords(run: Entry | SweepRun): string {
  if ("exitReason" in run) return run.bet ? `bet ${decidedWords(run.bet)}` : exitWords(run);
  if (run.status === "running") return "running";
  if (run.status === "infra") return "lost, not at fault";
  const given = `${run.answers.length - missesOf(run)} of ${run.answers.length}`;
  return run.timedOut ? `${given}, out of time` : `${given} forecast`;
}

export const noTroubleWords = "No run has failed or fallen short.";

/** A run's failure, forfeit or misses, which is what a void would undo. Null if it has none. */
export function runTroubleWords(run: Entry | SweepRun): string | null {
  if (run.failure) return failureWords(run.failure);
  const isShort = "exitReason" in run ? run.exitReason === "timeout" || run.exitReason === "crash" : missesOf(run) > 0;
  const activity = run.resources?.activity;
  return isShort ? phrases(runEndWords(run), activity && silenceWords(activity)) : null;
}

function missesOf({ answers }: SweepRun): number {
  return answers.filter((answer) => "missed" in answer).length;
}
