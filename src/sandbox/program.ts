import type { AgentEvent, RunEnding } from "../contract/agent.js";
import type { Endpoint } from "../contract/endpoint.js";
import type { GatewayPlan } from "./gateway/plan.js";
import type { Mount } from "./paths.js";

/** How a process tree ended. */
export interface ProcessEnd {
  /** Null if it was killed. */
  exitCode: number | null;
  /** Whether Pitboss killed it, because the launch's signal aborted or it kept running after its result. */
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
  /** The run cannot be a fair one, so it is ended before it can bet or spend more. */
  isLost?(): boolean;
  /**
   * `keptDir` is the engine's path to the program's `keptDir`, good only during this call and not for `realpath`.
   * The agent could put anything there, links and pipes included.
   */
  end(end: ProcessEnd, keptDir: string | null): StreamEnd;
}

export interface StreamEnd {
  events: AgentEvent[];
  /** Events that follow those. Each step is worked out when it is asked for, and is short. */
  lateCalls?: Iterable<AgentEvent[]>;
  ending: RunEnding;
}

/** What one sandbox runs, and all that it gets beyond the bare system. */
export interface Program {
  /** The command line, with paths as the sandbox sees them. */
  argv: string[];
  /** Added to the fixed environment. */
  env: Record<string, string>;
  /** The program's input. It is given as a file, so a read always reaches the end. */
  stdin: string;
  /** Host paths that the program can read but not write. */
  mounts: Mount[];
  /** The servers that it may reach from a private network, besides the public internet. */
  allow: Endpoint[];
  /** Holds its API key outside the sandbox. It needs a private network. */
  gateway: GatewayPlan | null;
  /** Writable copies, at paths relative to the agent's home. */
  files: { path: string; content: string }[];
  /** A folder under the agent's home that can still be read after the run. */
  keptDir: string | null;
  /** The secrets in `env` and `files`, which are redacted from this run's text and from no other's. */
  secrets: string[];
  /**
   * Set for a program whose output decides who is blamed. Its stdout and stderr are then sockets, which its child
   * processes cannot open by name to forge an error.
   */
  privateOutput?: boolean;
  /** Its input is what `start` is given, and not `stdin`. */
  isInteractive?: boolean;
  /** It is Pitboss's own and uses little CPU, so it need not wait at the gate for its priority to be lowered. */
  isBuiltIn?: boolean;
  reader: StreamReader;
}
