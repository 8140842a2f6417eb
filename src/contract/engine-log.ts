export const logLevels = ["debug", "info", "warn", "error"] as const;

export interface LogLine {
  /** Null in a line that is not as the engine's logger writes them, such as one that a full disk cut short. */
  atMs: number | null;
  level: (typeof logLevels)[number];
  /** One line, with no control characters. */
  text: string;
}

export interface EngineLog {
  /** The log's file. */
  place: string;
  /** For a service, the command that shows its journal, which alone has a failure to start and a kill. */
  journal: string | null;
  /** Newest first. */
  lines: LogLine[];
  /** The files have older lines too. */
  hasMore: boolean;
}
