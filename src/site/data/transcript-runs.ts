import * as z from "zod";

/** One of `roundId` and `sweepDate` is null. */
export interface TranscriptRun {
  agent: string;
  roundId: number | null;
  sweepDate: string | null;
}

const dateSchema = z.iso.date();

/** The run whose transcript is at that path, or null if it is no such path. */
export function runAt(path: unknown): TranscriptRun | null {
  const [, id, date, name] = /^transcripts\/(?:(\d+)|sweep\/([\d-]+))\/([^/]+)\.txt$/.exec(String(path)) ?? [];
  if (!name || (date && !dateSchema.safeParse(date).success)) return null;
  // Only ASCII is decoded, since other bytes may be malformed.
  const agent = name.replace(/%[0-7][\dA-F]/g, decodeURIComponent);
  return { agent, roundId: id ? Number(id) : null, sweepDate: date ?? null };
}
