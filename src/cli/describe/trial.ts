import type { Entry, Round, Sweep, SweepRun } from "../../contract/records.js";
import { cleanLine } from "../../text/clean.js";
import { phrases } from "../../text/phrases.js";
import { confidenceWords, decidedWords, exitWords, pickWords } from "../../text/rounds.js";
import { failureWords, recordedModelWords, runResourceWords, runUsageWords } from "../../text/runs.js";
import { cutShortWords, forecastCount } from "../../text/sweeps.js";

export interface TrialResult {
  /** It bet, or forecast every market. */
  ok: boolean;
  kind: "round" | "sweep";
  summary: string;
  run: Entry | SweepRun;
  misses: { id: string; question: string; reason: string }[];
}

const howToBet =
  "An agent bets by running `bench bet` before its time ends. `bench --help` in `pitboss try KEY --shell` has the arguments.";
const howToAnswer =
  'An answer is the last JSON object that it prints: {"forecasts": [{"id": "ID", "probabilities": {"Yes": 0.6, "No": 0.4}}]}.';
const sandboxAdvice =
  "If it works outside the sandbox, a file may need `mounts`, or a local server `allow`. `pitboss doctor` looks for both.";

export function trialResultOf(play: Round | Sweep): TrialResult {
  if ("entries" in play) {
    const run = play.entries[0] as Entry;
    const { bet } = run;
    const words = bet
      ? `Bet: ${phrases(pickWords(bet), confidenceWords(bet), decidedWords(bet))}`
      : `No bet (${exitWords(run)})`;
    return { ok: bet !== null, kind: "round", summary: `${words}, on "${play.market.question}"`, run, misses: [] };
  }
  const run = play.runs[0] as SweepRun;
  const misses = play.markets.flatMap(({ market: { id, question } }, position) => {
    const answer = run.answers[position];
    return answer && "missed" in answer ? { id, question, reason: answer.missed } : [];
  });
  const summary = phrases(`${forecastCount(run)} of ${play.markets.length} markets forecast`, cutShortWords(run));
  return { ok: forecastCount(run) === play.markets.length, kind: "sweep", summary, run, misses };
}

export function describeTrial({ ok, kind, summary, run, misses }: TrialResult): string {
  const howTo = kind === "round" ? howToBet : howToAnswer;
  const advice = run.failure
    ? "In real play that is infrastructure, and counts against nobody. See the runbook."
    : howTo;
  const reasons = new Set(misses.map(({ reason }) => reason));
  const isOneFault = misses.length > 2 && reasons.size === 1 && "answers" in run && forecastCount(run) === 0;
  return [
    ...(isOneFault
      ? [`Missed every market: ${[...reasons]}`]
      : misses.map(({ id, question, reason }) => `Missed ${id}: ${reason} (${question})`)),
    summary,
    run.failure && failureWords(run.failure),
    phrases(recordedModelWords(run), runUsageWords(run), runResourceWords(run)),
    !ok && advice,
    !ok && (run.failure || run.exitCode) ? sandboxAdvice : null,
    "It is in no score.",
  ]
    .flatMap((line) => (line ? cleanLine(line) : []))
    .join("\n");
}
