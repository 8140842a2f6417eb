// What the operator is told once an action is done.
import type { Candidate, SettleSummary, Withdrawal } from "../contract/answers.js";
import type { ChangelogEntry, Duel, SweepPart } from "../contract/records.js";
import { capitalised, formatCount } from "./format.js";

export function roundVoidWords(roundId: number, reverse: boolean): string {
  return `Round ${roundId} ${reverse ? "stands again" : "is void"}.`;
}

export const voidLimitWords = "A void unscores a round, and cannot unpublish it.";

export function vetoWords({ id, question }: Candidate, reverse: boolean, aside = ""): string {
  return `${reverse ? "Lifted the veto of" : "Vetoed"} market ${id}${aside}: ${question}`;
}

/** What a veto or its reversal does. A veto cannot reach a sweep that has had the market, so this says what can. */
export function vetoEffectWords(
  { id, conditionId, sharesId, sweep }: Candidate,
  reverse: boolean,
  face: "console" | "command",
): string {
  const published = `The ${reverse ? "reversal" : "veto"} and your reason are public.`;
  if (reverse) return `It may be played again. ${published}`;
  if (!sweep) return `It will not be played or swept. ${published}`;
  if (sweep.isVoid) return `It will have no round, and is void in the sweep of ${sweep.date}. ${published}`;
  const remedy =
    face === "console"
      ? "open the market and press v on a forecast"
      : `run \`pitboss void ${sweep.date} --market ${sharesId ? conditionId : id} --reason TEXT\``;
  return `It will have no round, but it is in the sweep of ${sweep.date}, where it is still scored. To void it there, ${remedy}. ${published}`;
}

export function duelQueuedWords({ id, name, newModel, oldModel }: Duel): string {
  return `Duel ${id} joins the next sweep: ${name} on ${newModel} against ${oldModel}.`;
}

export function amendedWords({ date, change }: ChangelogEntry): string {
  return `Amended on ${date}: ${change}`;
}

/** `subject` is as a preview gives it. No full stop, because this is also an incident's title. */
export function sweepVoidWords({ agent }: SweepPart, subject: string, reverse: boolean): string {
  if (reverse) return `The ${agent === undefined ? "void" : "excuse"} of ${subject} is reversed`;
  return `${capitalised(subject)} is ${agent === undefined ? "void" : "excused"}`;
}

export function sweepVoidEffectWords({ agent }: SweepPart, reverse: boolean): string {
  if (agent === undefined)
    return reverse
      ? "It is scored as it was sealed, unless another void covers it."
      : "It is in nobody's score. The seal stays.";
  if (reverse) return "Its misses count against it again.";
  return "Its misses count as lost to infrastructure, and every forecast that it gave still counts. The seal stays.";
}

export function settledWords({ awaited, settled, rechecked, corrected }: SettleSummary): string {
  const awaiting = `${formatCount(awaited, "market")} awaited a result, and ${settled} settled.`;
  return `${awaiting} ${formatCount(rechecked, "result")} checked again, and ${corrected} corrected.`;
}

export const leakAdvice = "Git history and readers' copies keep whatever was published, so revoke any secret in it.";

export function withdrawnWords({ path }: Withdrawal): string {
  return `Withdrawn: no export will carry ${path}. It stays on the site until the next one. ${leakAdvice}`;
}
