// When a sweep is owed, and when it has run too long. The engine accounts for each, and `verify` looks for the account.
import type { Rules } from "../../contract/rules.js";
import { dateOf, dayMs, minuteMs, secondMs } from "../../contract/units.js";
import { sweepDueMs } from "./caps.js";

/** The sandboxes start before the clock. After it may come a silent vendor's turn, and a last look at the venue. */
const beyondClockMs = 5 * minuteMs;

/** A home's sweeps at the moment that a play starts. */
export interface SweepsSoFar {
  /** The newest that was not discarded. */
  last: { date: string; startedAtMs: number; isSealed: boolean } | null;
  firstRoundAtMs: number | null;
}

export function hasOverrun(startedAtMs: number, nowMs: number, rules: Rules): boolean {
  return nowMs - startedAtMs > rules.sweep_seconds * secondMs + beyondClockMs;
}

/** The date of the newest sweep that should be sealed or running when that play starts, and is not. */
export function sweepPassedOverBy(
  play: "round" | "sweep",
  { last, firstRoundAtMs }: SweepsSoFar,
  nowMs: number,
  rules: Rules,
): string | null {
  const isTodayDue = play === "round" && sweepDueMs({ nowMs, rules }) <= nowMs;
  const dueDate = dateOf(isTodayDue ? nowMs : nowMs - dayMs);
  if (dueDate > (last?.date ?? dateOf((firstRoundAtMs ?? nowMs) - dayMs))) return dueDate;
  return last && !last.isSealed && hasOverrun(last.startedAtMs, nowMs, rules) ? last.date : null;
}
