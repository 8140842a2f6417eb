import type { Readable } from "node:stream";
import type { Breach } from "./bounds.js";
import type { ProcessEnd, Program } from "./program.js";

export interface TreeEnd extends ProcessEnd {
  /** The signal with which someone other than Pitboss killed the sandbox. */
  killedBy: string | null;
}

/** A program that waits at the gate, and later everything that it starts. */
export interface ProcessTree {
  stdout: Readable;
  stderr: Readable;
  /** Where to listen, so that the program's `bench` gets through. */
  benchSocket: string;
  /** The program's `keptDir` as the engine can read it, until `release`. */
  keptDir: string | null;
  start(): void;
  kill(): void;
  /** Settles once no process is left. */
  dead: Promise<TreeEnd>;
  /** The bounds on processes, memory and space that are passed at this moment. */
  inspect(): Breach[];
  release(): void;
}

/** Rejects if the program cannot reach the gate, or if the signal aborts first. */
export type SpawnTree = (program: Program, hasBench: boolean, signal: AbortSignal) => Promise<ProcessTree>;

/** A negative id names a process group. */
export function killIfAlive(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}
