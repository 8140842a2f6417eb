// What the contestants cost, in US dollars. Null is unknown, and is never shown as zero.

export const costGroupings = ["day", "agent", "kind"] as const;

export interface CostQuery {
  /** The first UTC date. Without it, the whole record. */
  since?: string | undefined;
  by?: (typeof costGroupings)[number] | undefined;
}

export interface CostTotal {
  runs: number;
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  /** If there are any, `costUsd` is a lower bound. */
  runsWithUnknownCost: number;
}

export interface CostReport {
  totalUsd: number | null;
  runsWithUnknownCost: number;
  /** This UTC month's spending, if play goes on as scheduled and within the budget. */
  projectedMonthUsd: number | null;
  /** The key is a date, a contestant's key, or `round`, `sweep` or `self-check`. */
  rows: (CostTotal & { key: string })[];
}

/** What a day of scheduled play makes, and should cost. */
export interface DailyPlan {
  rounds: number;
  /** In the sweep and the rounds. */
  runs: number;
  /** At most so many short trial turns of the vendors' CLIs. */
  selfChecks: number;
  sweepUsd: number | null;
  roundUsd: number | null;
  dayUsd: number | null;
  /** The names of the contestants that those figures leave out. */
  unknownFor: string[];
}

/** One cap of the budget. */
export interface CapUse {
  period: "day" | "month";
  capUsd: number;
  /** A run that gave no cost counts at its agent's usual one. */
  spentUsd: number;
  /** What the runs that are live should add. */
  runningUsd: number;
  /** A contestant whose cost is unknown has played in the period. */
  isLowerBound: boolean;
  largestSpender: { name: string; spentUsd: number } | null;
}
