import type { Upcoming } from "../../contract/status.js";
import { dateOf, dayMs, hourMs, isoOf, minuteMs, startOfDayMs } from "../../contract/units.js";
import { backOffMs } from "../core/back-off.js";
import { capStateOf, type HomeReader, ruleBookOf } from "../core/home-reader.js";
import { hasRoomToRun, nextSlotMs, slotOpeningsMs } from "../rules/caps.js";
import { scheduledKinds } from "../rules/round-plan.js";

const paused: Upcoming = { atMs: null, why: "play is paused" };

export function isDue({ atMs }: Upcoming, nowMs: number): boolean {
  return atMs !== null && atMs <= nowMs;
}

/** When the store and the clock next allow a scheduled round. */
export function roundOutlook(reader: HomeReader): Upcoming {
  if (reader.store.facts.get("paused")) return paused;
  const capState = capStateOf(reader, "slots");
  const { nowMs, rules } = capState;
  const tomorrowMs = startOfDayMs(nowMs) + dayMs;
  const todayMs = Math.min(...scheduledKinds.map((kind) => nextSlotMs(kind, capState) ?? Infinity));
  const slotMs = Math.min(todayMs, ...scheduledKinds.flatMap((kind) => slotOpeningsMs(kind, tomorrowMs, rules)));
  if (slotMs === Infinity) return { atMs: null, why: "the rules allow no rounds" };

  const { failures, lastAtMs } = reader.store.rounds.voidStreak();
  const waitMs = backOffMs(failures, rules.void_wait_minutes * minuteMs, rules.void_wait_max_minutes * minuteMs);
  const waitEndsMs = lastAtMs === null ? 0 : lastAtMs + waitMs;
  if (waitEndsMs > Math.max(nowMs, slotMs)) {
    return { atMs: waitEndsMs, why: `new rounds wait until ${timeOf(waitEndsMs)} after an infrastructure void` };
  }
  if (todayMs === Infinity) return { atMs: slotMs, why: "today's slots are used" };
  if (slotMs > nowMs) return { atMs: slotMs, why: `the next slot opens at ${timeOf(slotMs)}` };
  if (!hasRoomToRun(capState)) return { atMs: null, why: `at most ${rules.rounds_at_once} may run at once` };
  return { atMs: slotMs, why: "a slot is open" };
}

/** When the store and the clock next call for a sweep, or for resuming one. */
export function sweepOutlook(reader: HomeReader, isRunning: (date: string) => boolean): Upcoming {
  if (reader.store.facts.get("paused")) return paused;
  const nowMs = reader.clock.nowMs();
  const last = reader.store.sweeps.last();
  if (last?.endedAtMs === null && !isRunning(last.date))
    return { atMs: nowMs, why: "an interrupted sweep is to be taken up" };
  const todayMs = startOfDayMs(nowMs) + ruleBookOf(reader).rules.sweep_hour_utc * hourMs;
  if (last && last.date >= dateOf(nowMs)) return { atMs: todayMs + dayMs, why: `daily at ${timeOf(todayMs)}` };
  if (todayMs > nowMs) return { atMs: todayMs, why: `daily at ${timeOf(todayMs)}` };
  return last?.endedAtMs === null
    ? { atMs: null, why: "the last sweep is still running" }
    : { atMs: todayMs, why: "it is due" };
}

function timeOf(atMs: number): string {
  return `${isoOf(atMs).slice(11, 16)} UTC`;
}
