// A catalogue's words may come from a server, and end up in the configuration and on a command line.
import * as z from "zod";
import { optional } from "./streams/fields.js";

export const modelId = z.string().regex(/^\w[\w.:/@[\]-]{0,99}$/);
export const reasoningLevel = z.string().regex(/^\w[\w-]{0,31}$/);

/** A list whose unreadable entries are left out, so that one new kind of entry does not hide the rest. */
export function listOf<Entry>(entry: z.ZodType<Entry>): z.ZodType<Entry[]> {
  return z.array(optional(entry)).transform((entries) => entries.filter((value) => value !== null));
}

/** A word's place in a ranking. One that is not in it comes last. */
export function placeIn(ranking: string[], word: string | undefined): number {
  const place = ranking.indexOf(word ?? "");
  return place < 0 ? ranking.length : place;
}
