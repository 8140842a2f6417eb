// A run that awaits review, for the console, `pitboss review` and the alert.
import type { Entry, SweepRun } from "../contract/records.js";
import type { Activity } from "../contract/resources.js";
import type { Review } from "../contract/review.js";
import { formatDuration, formatRelative, formatStopwatch, formatUtc, noFigure } from "./format.js";
import { silenceWords } from "./resources.js";
import { runEndWords } from "./run-endings.js";

type AnyRun = Entry | SweepRun;

/** `round 3`, `the sweep of 2026-10-12`. */
export function reviewPlayWords({ roundId, date }: Review): string {
  return roundId === null ? `the sweep of ${date}` : `round ${roundId}`;
}

/** `Codex in round 3`. */
export function reviewSubjectWords(review: Review): string {
  return `${review.name} in ${reviewPlayWords(review)}`;
}

export function timeLeftWords({ closesAtMs }: Pick<Review, "closesAtMs">, nowMs: number): string {
  return `${formatDuration(closesAtMs - nowMs)} left`;
}

export function reviewFacts(review: Review, nowMs: number): [label: string, value: string][] {
  const { question, closesAtMs, allowanceMs, turn, run, roundId } = review;
  const activity = run.resources?.activity;
  return [
    [roundId === null ? "Next market" : "Market", question],
    ["Closes", `${formatUtc(closesAtMs)}, ${formatRelative(closesAtMs, nowMs)}`],
    ["The run", `Out of time at ${formatStopwatch(allowanceMs)}${activity ? `; ${waitWords(activity)}` : ""}.`],
    ["Self-check", `Passed straight after, in ${formatDuration(turn.tookMs)}: ${turn.detail}`],
  ];
}

/** The columns that set a run beside its rivals. */
export const evidenceColumns: { head: string; text(run: AnyRun): string; isLong?: boolean }[] = [
  { head: "Ended", text: runEndWords },
  { head: "Last data", text: lastDataWords },
  { head: "Last tool", text: lastToolWords, isLong: true },
];

export const reviewQuestion = "The model may have been thinking, or its request may have hung.";

/** What each way out does. A round is void for all, and in a sweep the one run is excused. */
export function choiceWords({ roundId, name }: Review): { void: string; stand: string } {
  return roundId === null
    ? {
        void: `${name}'s misses count as lost to infrastructure, in public.`,
        stand: `Its misses count against ${name}, as they will if you do nothing.`,
      }
    : {
        void: "The round counts for nobody, in public.",
        stand: `The forfeit counts against ${name}, as it will if you do nothing.`,
      };
}

/** The public reason for a void, unless the operator gives another. */
export function voidReasonWords({ name }: Review): string {
  return `The service behind ${name} did not answer its run.`;
}

export function standsWords(review: Review): string {
  return `The run of ${reviewSubjectWords(review)} stands.`;
}

function waitWords(activity: Activity): string {
  const { lastDataMs, silentSinceMs } = activity;
  const hasToolEndedSince = (silentSinceMs ?? 0) > (lastDataMs ?? Infinity);
  return (
    silenceWords(activity) +
    (hasToolEndedSince ? `, and its last tool ended at ${formatStopwatch(silentSinceMs ?? 0)}` : "")
  );
}

/** Only a vendor's CLI shows its model's data, so any other run has its last traffic. */
function lastDataWords({ resources }: AnyRun): string {
  const source = resources?.activity ?? (resources?.traffic && { lastDataMs: resources.traffic.lastTrafficMs });
  if (!source) return noFigure;
  return source.lastDataMs === null ? "none" : formatStopwatch(source.lastDataMs);
}

function lastToolWords({ resources }: AnyRun): string {
  if (!resources?.activity) return noFigure;
  const { lastTool, silentSinceMs } = resources.activity;
  if (!lastTool) return "none";
  return `${formatStopwatch(lastTool.atMs)} ${silentSinceMs === null ? "(unfinished) " : ""}${lastTool.text}`;
}
