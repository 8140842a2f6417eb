import type { Entry, SweepRun } from "./records.js";

/** The self-check's turn that a contestant passed just after its run had timed out in silence. */
export interface PassedTurn {
  detail: string;
  tookMs: number;
}

/** A run that timed out in silence although its vendor was up. It stands unless the operator voids it. */
export interface Review {
  runId: number;
  agent: string;
  name: string;
  /** Null for a sweep's run. */
  roundId: number | null;
  /** The sweep's date, or null for a round's run. */
  date: string | null;
  /** When the round's market closes, or the next of the sweep's. Once none is open, the run leaves the queue. */
  closesAtMs: number;
  /** That market's question. */
  question: string;
  /** The length of the play's clock. */
  allowanceMs: number;
  turn: PassedTurn;
  run: Entry | SweepRun;
  rivals: (Entry | SweepRun)[];
}
