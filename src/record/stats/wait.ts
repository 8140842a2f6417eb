// How long a verdict would take, if nothing changed but the amount of data.

import type { Rules } from "../../contract/rules.js";
import {
  type Interval,
  mostSweepsToVerdict,
  type NoEstimate,
  sideOfZero,
  type Wait,
} from "../../contract/standings.js";
import type { Arithmetic } from "./arithmetic.js";
import type { EventSummary } from "./event-summary.js";
import { tieTolerance } from "./sign-test.js";

/**
 * The further sweeps until both readings' intervals exclude zero on one side. The test is the one that confirms a
 * verdict, so the wait is 0 only for a claim that stands, and never promises what the strict reading denies.
 */
export function waitOf(
  ordinary: EventSummary,
  strict: EventSummary,
  comparisons: number,
  rules: Rules,
  arithmetic: Arithmetic,
): Wait {
  if (ordinary.events === 0 || ordinary.events < rules.confirm_min_events) return noWait("too-few-events");
  if (Math.abs(ordinary.mean) < tieTolerance) return noWait("no-gap");
  const intervalAfter = (summary: EventSummary, sweeps: number): Interval | null =>
    arithmetic.confirmingInterval(extended(summary, sweeps), rules, comparisons);
  const isConfirmedAfter = (sweeps: number): boolean =>
    arithmetic.confirmedSide(intervalAfter(ordinary, sweeps), intervalAfter(strict, sweeps)) !== "inconclusive";

  // More data only narrows an interval, so what the longest wait does not confirm, no shorter one does.
  if (!isConfirmedAfter(mostSweepsToVerdict)) {
    const last = intervalAfter(ordinary, mostSweepsToVerdict);
    if (last === null) return noWait("no-interval");
    return noWait(sideOfZero(last) === "inconclusive" ? "too-far" : "strict-reading");
  }
  let sweepsToVerdict = 0;
  while (!isConfirmedAfter(sweepsToVerdict)) sweepsToVerdict += 1;
  return { sweepsToVerdict, noEstimate: null };
}

export function noWait(noEstimate: NoEstimate): Wait {
  return { sweepsToVerdict: null, noEstimate };
}

/** The summary after that many more sweeps, with the same mean, variances and events per sweep. */
function extended(summary: EventSummary, furtherSweeps: number): EventSummary {
  const { events, sweeps } = summary;
  return { ...summary, events: events + (furtherSweeps * events) / sweeps, sweeps: sweeps + furtherSweeps };
}
