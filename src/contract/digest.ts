import type { UsageLimit } from "./agent.js";
import type { CostTotal, Projection } from "./money.js";
import type { VoidCause } from "./records.js";

/** `answered` is a bet or a forecast. A `declined` run ended well with neither. */
export type RunOutcome = "answered" | "declined" | "crashed" | "timeout" | "infra" | "running";

export interface RecentRun {
  runId: number;
  roundId: number | null;
  sweepDate: string | null;
  outcome: RunOutcome;
  exitCode: number | null;
}

export interface ContestantDigest {
  agent: string;
  name: string;
  /** Oldest first. */
  lastRuns: RecentRun[];
  today: CostTotal;
  month: CostTotal;
  /** Fullest first. */
  limits: UsageLimit[];
}

/** What has happened since a time, and how each contestant is doing. What needs the operator is in the status. */
export interface Digest extends Projection {
  sinceMs: number;
  nowMs: number;
  sweepsSealed: number;
  /** Those of them that a timestamp covers. */
  sweepsStamped: number;
  rounds: number;
  voids: { roundId: number; cause: VoidCause }[];
  /** The titles of the incidents that are over, apart from voids. Newest first, and at most 20. */
  pastIncidents: string[];
  /** The changelog's entries for new versions of CLIs, oldest first. */
  cliChanges: string[];
  contestants: ContestantDigest[];
}
