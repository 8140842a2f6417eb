import { appendFileSync, existsSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname } from "node:path";

export interface Rotation {
  maxBytes: number;
  /** How many files are kept: the current one, and older ones that end in `.1`, `.2` and so on. */
  files: number;
}

/** Appends a line, after rotating the log if it would pass `maxBytes`. Nothing is created before the first line. */
export function appendRotating(file: string, line: string, { maxBytes, files }: Rotation): void {
  const size = statSync(file, { throwIfNoEntry: false })?.size;
  if (size === undefined) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  else if (size + Buffer.byteLength(line) > maxBytes) rotate(file, files);
  appendFileSync(file, line, { mode: 0o600 });
}

/** The current file has the age 0. */
export function rotatedName(file: string, age: number): string {
  return age === 0 ? file : `${file}.${age}`;
}

function rotate(file: string, files: number): void {
  for (let age = files - 1; age > 0; age--) {
    const newer = rotatedName(file, age - 1);
    if (existsSync(newer)) renameSync(newer, rotatedName(file, age));
  }
}
