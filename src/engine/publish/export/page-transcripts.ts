import type { Folder } from "../../base/folder.js";
import { readTranscript } from "../../verify/read/read-transcript.js";

/** Null for a file that is missing, too large or not plain. Its page says so, and the rest of the site is still made. */
export function transcriptOrNull(folder: Folder, path: string): string | null {
  try {
    return readTranscript(folder, path)?.toString() ?? null;
  } catch {
    return null;
  }
}
