// What the operator is told once an action is done.
import type { Candidate } from "../contract/operations.js";
import type { ChangelogEntry, Duel } from "../contract/records.js";

export function voidedWords(roundId: number): string {
  return `Round ${roundId} is void.`;
}

export function unvoidedWords(roundId: number): string {
  return `Round ${roundId} stands again.`;
}

export function vetoedWords({ id, question }: Candidate): string {
  return `Vetoed market ${id}: ${question}`;
}

export function duelQueuedWords({ id, name, newModel, oldModel }: Duel): string {
  return `Duel ${id} joins the next sweep: ${name} on ${newModel} against ${oldModel}.`;
}

export function amendedWords({ date, change }: ChangelogEntry): string {
  return `Amended on ${date}: ${change}`;
}
