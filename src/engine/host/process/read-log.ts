// The end of `engine.log`. It needs neither the store nor an engine, since it is wanted most when those fail.
import { type FileHandle, open } from "node:fs/promises";
import { type EngineLog, type LogLine, logLevels } from "../../../contract/engine-log.js";
import { messageOf, Refusal } from "../../../contract/failure.js";
import type { Service } from "../../../contract/status.js";
import { cleanLine } from "../../../text/clean.js";
import { parseObject, safeJson } from "../../../text/json.js";
import { cutText } from "../../../text/trim.js";
import { rotatedName } from "./rotating-file.js";

export const logFileName = "engine.log";
export const logRotation = { maxBytes: 10 * 1024 * 1024, files: 5 };

const chunkBytes = 64 * 1024;
/** However many lines are asked for, no more than this is read. */
const maxReadBytes = 4 * 1024 * 1024;
const maxLineChars = 2000;
const newline = 0x0a;

export async function readEngineLog(logsDir: string, limit: number, service: Service | null): Promise<EngineLog> {
  const place = `${logsDir}/${logFileName}`;
  const journal = service && `journalctl ${service.isUserUnit ? "--user " : ""}-u ${service.unit}`;
  const lines: LogLine[] = [];
  for await (const text of newestLines(place)) {
    if (text === null || lines.length === limit) return { place, journal, lines, hasMore: true };
    lines.push(logLineOf(text));
  }
  return { place, journal, lines, hasMore: false };
}

/** A record's message and fields, on one line. An error is given by its stack. */
export function recordWords({ time, level, msg, ...fields }: Record<string, unknown>): string {
  const details = Object.entries(fields).map(([name, field]) => {
    const value: unknown = Object(field).stack ?? field;
    return `${name}=${typeof value === "string" ? `"${value}"` : safeJson(value)}`;
  });
  return cleanLine([msg, ...details].join(" "));
}

function logLineOf(text: string): LogLine {
  const record: Record<string, unknown> = Object(parseObject(text));
  const level = logLevels.find((each) => each === record.level);
  const atMs = typeof record.time === "string" ? Date.parse(record.time) : Number.NaN;
  if (!level || Number.isNaN(atMs) || typeof record.msg !== "string")
    return { atMs: null, level: "warn", text: cleanLine(cutText(text, maxLineChars)) };
  return { atMs, level, text: cutText(recordWords(record), maxLineChars) };
}

/** Goes back through the rotated files, and gives null once it has read all that it may. */
async function* newestLines(file: string): AsyncGenerator<string | null> {
  const seenInodes = new Set<number>();
  let readBytes = 0;
  for (let age = 0; age < logRotation.files; age++) {
    const handle = await openIfThere(rotatedName(file, age));
    if (!handle) continue;
    try {
      const { size, ino } = await handle.stat();
      // A rotation meanwhile gives the file that was just read the next name.
      if (seenInodes.has(ino)) continue;
      seenInodes.add(ino);
      let rest: Buffer = Buffer.alloc(0);
      for (let end = size; end > 0; end -= chunkBytes) {
        if (readBytes >= maxReadBytes) return yield null;
        const start = Math.max(0, end - chunkBytes);
        const { buffer } = await handle.read(Buffer.alloc(end - start), 0, end - start, start);
        readBytes += buffer.length;
        const bytes = Buffer.concat([buffer, rest]);
        // What comes before the first line break may have its start in the next chunk.
        const wholeFrom = start === 0 ? 0 : bytes.indexOf(newline) + 1 || bytes.length;
        rest = bytes.subarray(0, wholeFrom);
        yield* bytes.toString("utf8", wholeFrom).split("\n").filter(Boolean).reverse();
      }
    } finally {
      await handle.close();
    }
  }
}

function openIfThere(file: string): Promise<FileHandle | null> {
  return open(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return null;
    throw new Refusal(`The engine's log cannot be read: ${messageOf(error)}`);
  });
}
