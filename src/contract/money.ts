// What the contestants cost, in US dollars. Null is unknown, and is never shown as zero.
import type { Usage } from "./agent.js";

/** `doctor` makes a `self-check`. A `shell` is `try --shell`, in which Pitboss cannot see what is run. */
export const commandUseKinds = ["self-check", "try", "shell"] as const;

/** What a command has spent outside the engine. */
export interface CommandUse {
  agent: string;
  kind: (typeof commandUseKinds)[number];
  usage: Usage;
}

export const costGroupings = ["day", "agent", "kind", "version"] as const;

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
  runsWithUnknownCost: number;
  /** `costUsd` may be incomplete, since a run gave no cost, or only a lower bound. */
  isLowerBound: boolean;
  /** The same, for the two counts of tokens. */
  areTokensLowerBound: boolean;
}

export interface Projection {
  /** This UTC month's spending, if play goes on as scheduled and within the budget. */
  projectedMonthUsd: number | null;
  isProjectionLowerBound: boolean;
}

export interface CostReport extends Projection {
  totalUsd: number | null;
  isLowerBound: boolean;
  runsWithUnknownCost: number;
  /** Those of them that reported no tokens either, so that no `price` would help. */
  runsWithoutTokens: number;
  /** The key is a date, a contestant's key, or a kind such as `round`, `sweep`, `self-check` or `try`. */
  rows: (CostTotal & { key: string })[];
  /** Only by `version`, whose `rows` are the contestants. Each contestant's come together, oldest first. */
  versions?: VersionCost[];
}

/** The mean run of one kind. Runs that were lost to infrastructure or cut short are left out, so that two compare. */
export interface MeanRun {
  runs: number;
  costUsd: number | null;
  inputTokens: number | null;
  outputTokens: number | null;
  /** Some run gave no figure, or only a lower bound. */
  isLowerBound: boolean;
  areTokensLowerBound: boolean;
}

/** A contestant's play with one version of its CLI and one model. The markets differ between two, so it is exploratory. */
export interface VersionCost {
  agent: string;
  name: string;
  /** Null where the runs reported none. */
  cliVersion: string | null;
  model: string;
  firstDate: string;
  lastDate: string;
  /** All its rounds and sweeps, lost and void ones too. */
  total: CostTotal;
  /** `missed` counts the markets, of those `asked`, that got no forecast. */
  sweeps: MeanRun & { asked: number; missed: number };
  rounds: MeanRun & { forfeits: number };
  /** Its Brier score less the crowd's, over `n` scored forecasts. Below zero is better. */
  vsCrowd: { n: number; meanDiff: number } | null;
  exploratory: true;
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
  /** The figures leave a contestant out, or go by runs that all gave lower bounds. */
  isLowerBound: boolean;
}

/** What some runs count for in the budget. */
export interface Spent {
  /** A run that gave no cost, or only a lower bound, counts at no less than its agent's usual one. */
  spentUsd: number;
  /** The part of `spentUsd` that no run reported, and that is estimated. */
  unreportedUsd: number;
  /** What was reported may be incomplete. */
  isLowerBound: boolean;
}

/** One cap of the budget. */
export interface CapUse extends Spent {
  period: "day" | "month";
  capUsd: number;
  /** What the runs that are live should add. */
  runningUsd: number;
  largestSpender: (Spent & { name: string }) | null;
}
