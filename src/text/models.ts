// The models behind a score. They go by the ids that ran, since a model's name in the roster can be changed afterwards.

import type { PlayedModel } from "../contract/standings.js";

/** `a`, or `a (60), b (30)`. Empty if nothing is scored. */
export function earnedByWords(models: readonly PlayedModel[] = []): string {
  const scored = models.filter(({ n }) => n > 0);
  return scored.map(({ model, n }) => (scored.length === 1 ? model : `${model} (${n})`)).join(", ");
}

/** Each model that has a score in any of these rows. */
export function scoredModelsOf(...rows: ({ models: readonly PlayedModel[] } | null | undefined)[]): string[] {
  return [...new Set(rows.flatMap((row) => row?.models ?? []).flatMap(({ model, n }) => (n > 0 ? model : [])))];
}

/** One sentence for a whole table, or nothing. */
export function modelsSentence(rows: readonly { name: string; models: readonly PlayedModel[] }[]): string {
  const scored = rows.filter(({ models }) => earnedByWords(models) !== "");
  const phrases = scored.map(({ name, models }) => `${name}: ${earnedByWords(models)}`);
  return phrases.length > 0 ? `The models behind the scores are ${phrases.join("; ")}.` : "";
}

/** That sentence, for a page with little room: it is said only if some score mixes models. */
export function mixedModelsSentence(rows: Parameters<typeof modelsSentence>[0]): string {
  return rows.some((row) => scoredModelsOf(row).length > 1) ? modelsSentence(rows) : "";
}
