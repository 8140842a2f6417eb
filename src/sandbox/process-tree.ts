import type { Readable } from "node:stream";
import type { ResourceSample } from "../contract/resources.js";
import type { Breach } from "./bounds.js";
import type { Gateway } from "./gateway/gateway.js";
import type { DnsRelay } from "./network/dns-relay.js";
import type { ProcessEnd, Program } from "./program.js";
import { listOrEmpty, readOrEmpty } from "./read-or-empty.js";

export interface TreeEnd extends ProcessEnd {
  /** Set if the host is to blame for how the tree ended: what happened, for the operator. */
  hostFailure: string | null;
}

/** The `hostFailure` of a sandbox that ended by a signal which Pitboss did not send. */
export function killedFromOutside(signal: string | null): string | null {
  return signal && `The sandbox was killed from outside, by ${signal}.`;
}

/**
 * A program and all the processes that it starts. It is first set up and held at the start gate, where it waits for
 * `start`, so that all the agents of a round can begin together.
 */
export interface ProcessTree {
  stdout: Readable;
  stderr: Readable;
  /** The path on which the engine must listen for the program's `bench`. */
  benchSocket: string;
  /** The engine's servers for the tree's network. */
  gateway?: Gateway | null;
  dnsRelay?: DnsRelay | null;
  /** The program's `keptDir` as the engine can read it, until `release`. */
  keptDir: string | null;
  /** `input` is for an interactive program. */
  start(input?: Readable): void;
  kill(): void;
  /** Settles once no process is left. */
  dead: Promise<TreeEnd>;
  /** The bounds on processes, memory and space that the tree exceeds now. */
  inspect(): Breach[];
  /** Set if a limit of the host's has killed or refused it through no fault of its own: what happened, for the operator. */
  shortage?(): string | null;
  /** What it has used since the last call. Absent where there is no sandbox to measure. */
  sample?(): ResourceSample;
  /** Closes every descriptor that the engine holds for the tree. */
  release(): void;
}

/** Rejects if the program cannot reach the gate, or if the signal aborts first. */
export type SpawnTree = (program: Program, hasBench: boolean, signal: AbortSignal) => Promise<ProcessTree>;

/** A negative id names a process group. */
export function killIfAlive(pid: number, signal: NodeJS.Signals = "SIGKILL"): void {
  try {
    process.kill(pid, signal);
  } catch {
    // The process has already exited.
  }
}

/** The process, then all that it started, and so on down. In a sandbox, an orphan becomes the gate's child. */
export function* processesUnder(pid: number): Generator<number> {
  yield pid;
  for (const child of childrenOf(pid)) yield* processesUnder(child);
}

/** The kernel lists each thread's children apart. */
export function childrenOf(pid: number): number[] {
  const lists = listOrEmpty(`/proc/${pid}/task`).map((threadDir) => readOrEmpty(`${threadDir}/children`));
  return (lists.join(" ").match(/\d+/g) ?? []).map(Number);
}
