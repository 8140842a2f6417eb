import type { Folder } from "../../base/folder.js";

/** The export cuts a transcript's output at a million characters. */
export const maxTranscriptBytes = 16_000_000;

/** Null if there is no such file. A transcript has no carriage return of its own, so those that git adds are dropped. */
export function readTranscript(folder: Folder, path: string): Buffer | null {
  const size = folder.sizeOf(path);
  if (size === null) return null;
  if (size > maxTranscriptBytes) throw new Error(`${path} has ${size} bytes, over the limit of ${maxTranscriptBytes}`);
  const bytes = folder.read(path);
  return bytes.includes("\r") ? Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : bytes;
}
