import { dateOf, dayMs, hourMs, minuteMs, secondMs } from "../../../contract/units.js";
import { auditActions, auditSubjects } from "../../../record/ledger/subjects.js";
import type { EngineContext } from "../../store/commit.js";
import { ruleBookOf } from "../../store/home-reader.js";
import { reportIncident } from "../../store/report-incidents.js";
import type { Store } from "../../store/store.js";
import type { SettlementContext } from "../markets/settlement.js";
import { turnInterrupted } from "../silent-vendor.js";
import { sealAndEnd } from "./seal.js";
import { loseRun, recordAbandonedRuns } from "./sweep.js";

/** After this long, a restarted run would have newer information than the crowd's prices and its rivals' answers. */
const resumeWithinMs = hourMs;

/** How long after a sweep's deadline a restarted engine still takes the prices for those of its end. */
const restartMs = 5 * minuteMs;

/** Seals or discards an interrupted sweep, unless it can still be resumed. Answers that were given always stand. */
export async function wrapUpInterruptedSweep(context: SettlementContext): Promise<void> {
  const { store, clock } = context;
  const last = store.sweeps.last();
  if (!last || last.endedAtMs !== null || context.plays.has(last.date)) return;
  for (const run of store.sweeps.get(last.date).runs) {
    if (run.status === "running" && store.reviews.has(run.runId)) loseRun(context, run, turnInterrupted);
  }

  const sweep = store.sweeps.get(last.date);
  const { date, startedAtMs, runs } = sweep;
  const unanswered = runs.filter(({ status }) => status === "running");
  const isToday = date === dateOf(clock.nowMs());
  if (unanswered.length > 0 && isToday && clock.nowMs() - startedAtMs <= resumeWithinMs) return;

  if (unanswered.length > 0 && isToday && runs.every(({ status }) => status === "running" || status === "infra")) {
    context.commit(() => {
      recordAbandonedRuns(context, sweep, ["running", "infra"]);
      store.sweeps.discard(date);
      context.audit(
        "engine",
        auditActions.restart,
        auditSubjects.sweep(date),
        "The engine stopped before anyone had answered.",
      );
    });
    return;
  }
  const failure = { cause: "engine", detail: "The engine stopped during the sweep.", resetsAtMs: null } as const;
  for (const run of unanswered) loseRun(context, run, failure);
  const isTimely = clock.nowMs() - startedAtMs <= ruleBookOf(context).rules.sweep_seconds * secondMs + restartMs;
  await sealAndEnd(context, date, { endMs: () => clock.nowMs(), isTimely });
}

export function reportEmptySweep(context: EngineContext): void {
  const date = dateOf(context.clock.nowMs());
  if (context.store.incidents.everAbout(emptySubject(date))) return;
  reportIncident(context, emptySubject(date), {
    cause: "market",
    title: `No market for the sweep of ${date}`,
    what: "No open market passed the eligibility rules without having been swept before.",
    fix: "The sweep runs later that day if one appears.",
  });
}

/** Reports the days that have gone by without a sweep, from the home's first play up to `untilMs`. */
export function reportMissedSweeps(context: EngineContext, untilMs: number): void {
  const { store } = context;
  const accountedThrough = store.facts.get("sweepsAccountedThrough");
  const lastWholeDay = dateOf(untilMs - dayMs);
  if (accountedThrough === null) return;
  // If a clock that ran ahead marked future days as done, the mark is moved back.
  const isAhead = accountedThrough > dateOf(context.clock.nowMs());
  if (accountedThrough >= lastWholeDay && !isAhead) return;

  const missed: string[] = [];
  for (let dayStartMs = Date.parse(accountedThrough) + dayMs; dateOf(dayStartMs) <= lastWholeDay; dayStartMs += dayMs) {
    const date = dateOf(dayStartMs);
    if (!store.sweeps.has(date) && !store.incidents.everAbout(emptySubject(date))) missed.push(date);
  }
  context.commit(() => {
    store.facts.set("sweepsAccountedThrough", lastWholeDay);
    if (missed.length === 0) return;
    const days =
      missed.length === 1 ? `on ${missed[0]}` : `on ${missed.length} days from ${missed[0]} to ${missed.at(-1)}`;
    const choice = operatorsChoiceOn(store, missed);
    reportIncident(context, "missed-sweep", {
      cause: choice ? "operator" : "engine",
      title: `No sweep ${days}`,
      what: choice ?? "The engine was not running, or could not start a sweep.",
      fix: "A missed day is not made up, and counts against nobody.",
    });
  });
}

function operatorsChoiceOn({ facts }: Store, missedDates: string[]): string | null {
  const lastDayMs = Date.parse(missedDates.at(-1) ?? "");
  if (facts.get("paused") && (facts.get("pause")?.untilMs ?? Infinity) >= lastDayMs + dayMs) return "Play was paused.";
  return missedDates.includes(facts.get("sweepHeldOn") ?? "") ? "The operator's budget did not allow one." : null;
}

function emptySubject(date: string): string {
  return `empty-sweep:${date}`;
}
