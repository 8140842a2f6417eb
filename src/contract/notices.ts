import type { Review } from "./review.js";

/** From the least urgent to the most. */
export const severities = ["info", "warning", "critical"] as const;
export type Severity = (typeof severities)[number];

export type WarningSubject =
  | { kind: "sweep-run"; runId: number; date: string }
  | { kind: "agent"; agent: string }
  | { kind: "sources"; agent: string; runId: number }
  | { kind: "cost" };

/** Something that the operator should know, and that is no public incident. */
export interface Warning {
  /** Stays the same for as long as it is the same matter, so that it is sent once. */
  key: string;
  severity: Severity;
  title: string;
  detail: string;
  /** Set once the operator has acknowledged it, until it changes. */
  acknowledged?: true;
  /** What it is about, so that the console can lead there. */
  about?: WarningSubject;
  /** Set if the matter is a run that awaits review. That takes a verdict, and cannot be acknowledged. */
  review?: Pick<Review, "runId" | "closesAtMs">;
}

/** How much of a cap, or of a usage limit, is used when the operator is warned. */
export const warnFromShare = 0.8;
/** From here on that warning is critical, so one that was acknowledged comes back. */
export const criticalFromShare = 0.95;
