export interface LogLine {
  /** Null in a line that the engine's logger did not write, such as a crash's trace. */
  atMs: number | null;
  level: "debug" | "info" | "warn" | "error";
  text: string;
}

export interface EngineLog {
  /** Where the whole log is: a file's path, or the command that shows the journal. */
  place: string;
  /** Newest first. */
  lines: LogLine[];
}
