import type { AgentEvent, RunEnding } from "../contract/agent.js";
import type { Mount } from "./paths.js";

export const agentHome = "/home/agent";

/** How a process tree ended. */
export interface ProcessEnd {
  /** Null if it was killed. */
  exitCode: number | null;
  /** Pitboss killed it: at the signal, or because it lingered after its result. */
  stopped: boolean;
}

/** Turns one run's output into events as it arrives, and at the end says what happened. It never throws. */
export interface StreamReader {
  /** Takes one whole line, without its line break. */
  stdout(line: string): AgentEvent[];
  stderr(line: string): AgentEvent[];
  /** The model that is answering, once the stream has named it. */
  model(): string | null;
  /** The stream has given its result, so a process that lingers may be ended. */
  hasResult(): boolean;
  /**
   * `keptDir` is the engine's path to the program's `keptDir`, good only during this call and not for `realpath`.
   * The agent could put anything there, links and pipes included.
   */
  end(end: ProcessEnd, keptDir: string | null): { events: AgentEvent[]; ending: RunEnding };
}

/** What one sandbox runs, and all that it gets beyond the bare system. */
export interface Program {
  /** As seen from inside. */
  argv: string[];
  /** Added to the fixed environment. */
  env: Record<string, string>;
  /** Given as a file, so it always ends. */
  stdin: string;
  /** Read-only. */
  mounts: Mount[];
  /** Writable copies, at paths relative to the agent's home. */
  files: { path: string; content: string }[];
  /** A folder under the agent's home that can still be read after the run. */
  keptDir: string | null;
  /** Removed from the output of every sandbox, from now on. */
  secrets: string[];
  /** Its output decides who is blamed, so it goes to sockets, which its children cannot open by name. */
  privateOutput?: boolean;
  reader: StreamReader;
}
