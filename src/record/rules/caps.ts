import type { RoundKind } from "../../contract/records.js";
import type { Rules } from "../../contract/rules.js";
import { dayMs, hourMs, startOfDayMs } from "../../contract/units.js";

/** The facts about a recent round that the caps depend on. */
export interface RecentRound {
  kind: RoundKind;
  category: string;
  event: string;
  startedAtMs: number;
  running: boolean;
  void: boolean;
}

/** What the caps are checked against: the time, the rules and the recent rounds. */
export interface CapState {
  nowMs: number;
  rules: Rules;
  recent: RecentRound[];
}

const friday = 5;

export function withinCategoryCap(category: string, { nowMs, rules, recent }: CapState): boolean {
  const counted = recent.filter(
    (round) =>
      round.kind === "regular" && !round.void && nowMs - round.startedAtMs < rules.category_window_hours * hourMs,
  );
  const own = counted.filter((round) => round.category === category).length;
  if (counted.length >= rules.category_min_rounds) return (own + 1) / (counted.length + 1) <= rules.max_category_share;
  // A cap of 100% must allow a single category, whose share is never under it.
  return counted.length === 0 || own / counted.length < rules.max_category_share || rules.max_category_share === 1;
}

export function eventsPlayedToday(capState: CapState): Set<string> {
  return new Set(startedToday(capState).map((round) => round.event));
}

export function hasRoomToRun({ rules, recent }: CapState): boolean {
  return recent.filter((round) => round.running).length < rules.rounds_at_once;
}

/** Today's rounds of a kind. A void round frees its slot. */
export function usedToday(kind: RoundKind, capState: CapState): number {
  return startedToday(capState).filter((round) => round.kind === kind && !round.void).length;
}

/** When each of a day's slots for that kind of round opens. Friday's last one is kept for high stakes. */
export function slotOpeningsMs(kind: RoundKind, dayStartMs: number, rules: Rules): number[] {
  if (kind === "summoned") return Array.from({ length: rules.summoned_per_day }, () => dayStartMs);
  const highStakesDay =
    rules.high_stakes_friday && rules.rounds_per_day > 0 && new Date(dayStartMs).getUTCDay() === friday;
  if (kind === "high-stakes") return highStakesDay ? [dayStartMs + rules.high_stakes_hour_utc * hourMs] : [];
  const gapMs = rules.spread_slots ? dayMs / rules.rounds_per_day : 0;
  const slots = rules.rounds_per_day - Number(highStakesDay);
  return Array.from({ length: slots }, (_, slot) => dayStartMs + Math.ceil(slot * gapMs));
}

/** When today's first unused slot of that kind opens or opened. Null if all are used. */
export function nextSlotMs(kind: RoundKind, capState: CapState): number | null {
  return slotOpeningsMs(kind, startOfDayMs(capState.nowMs), capState.rules)[usedToday(kind, capState)] ?? null;
}

export function sweepDueMs({ nowMs, rules }: Pick<CapState, "nowMs" | "rules">): number {
  return startOfDayMs(nowMs) + rules.sweep_hour_utc * hourMs;
}

function startedToday({ nowMs, recent }: CapState): RecentRound[] {
  return recent.filter((round) => startOfDayMs(round.startedAtMs) === startOfDayMs(nowMs));
}
