import { dateOf, dayMs } from "../../../contract/units.js";
import type { WhyMissed } from "../../../record/codes/play-incidents.js";
import type { EngineContext } from "../../store/commit.js";
import { reportIncident } from "../../store/report-incidents.js";
import type { Store } from "../../store/store.js";

export function reportEmptySweep(context: EngineContext): void {
  const date = dateOf(context.clock.nowMs());
  if (context.store.incidents.everAbout(emptySubject(date))) return;
  reportIncident(context, emptySubject(date), { code: "sweep_without_markets", params: { date } });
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
    const [from, to] = [missed[0], missed.at(-1)];
    if (!from || !to) return;
    const params = { days: missed.length, from, to, why: whyMissed(store, missed) };
    reportIncident(context, "missed-sweep", { code: "sweeps_missed", params });
  });
}

function whyMissed({ facts }: Store, missedDates: string[]): WhyMissed {
  const lastDayMs = Date.parse(missedDates.at(-1) ?? "");
  if (facts.get("paused") && (facts.get("pause")?.untilMs ?? Infinity) >= lastDayMs + dayMs) return "paused";
  return missedDates.includes(facts.get("sweepHeldOn") ?? "") ? "budget" : "engine";
}

function emptySubject(date: string): string {
  return `empty-sweep:${date}`;
}
