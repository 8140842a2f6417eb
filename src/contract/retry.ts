import type { Status } from "./status.js";

export interface Retried {
  /** Such as "Claude's self-check". */
  what: string;
  /** A wait is `lifted`, and only the next play shows whether its cause has gone. */
  outcome: "works" | "failing" | "lifted";
  /** What is still wrong, after its remedy if it has one. Null unless it is `failing`. */
  problem: string | null;
}

export interface RetrySummary {
  /** Empty if nothing had been failing. */
  tried: Retried[];
  status: Status;
}
