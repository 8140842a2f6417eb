import { dateOf, dayMs } from "../../../contract/units.js";
import type { EngineContext } from "../../store/commit.js";
import { reportIncident } from "../../store/report-incidents.js";
import type { Store } from "../../store/store.js";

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
