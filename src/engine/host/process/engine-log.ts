import { join } from "node:path";
import { pino } from "pino";
import { safeJson } from "../../../text/json.js";
import type { Log } from "../../base/log.js";
import { logFileName, logRotation } from "./read-log.js";
import { appendRotating } from "./rotating-file.js";

export interface LogRecord extends Record<string, unknown> {
  time: string;
  level: string;
  msg: string;
}

/** A log that appends lines of JSON to `engine.log`, and passes each record to `onRecord`. */
export function openEngineLog(logsDir: string, onRecord?: (record: LogRecord) => void): Log {
  const write = (line: string): void => {
    const record = JSON.parse(line);
    onRecord?.(record);
    try {
      appendRotating(join(logsDir, logFileName), `${safeJson(record)}\n`, logRotation);
    } catch {
      // A full disk must not turn a log line into a crash. The store's next write reports the full disk.
    }
  };
  const formatters = { level: (level: string) => ({ level }) };
  return pino({ base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters }, { write });
}
