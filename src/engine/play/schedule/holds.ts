// The one answer to "may this play start?", for the scheduler, the status and the operator's commands.

import type { Incident, RoundKind } from "../../../contract/records.js";
import type { EnginePlace, Hold, SelfCheck, Status, Upcoming } from "../../../contract/status.js";
import { dateOf, dayMs, isoOf, minuteMs, startOfDayMs } from "../../../contract/units.js";
import { type CapState, hasRoomToRun, nextSlotMs, slotOpeningsMs, sweepDueMs } from "../../../record/rules/caps.js";
import { scheduledKinds } from "../../../record/rules/round-plan.js";
import { voidStreakOf } from "../../../record/rules/void-wait.js";
import { formatUtc } from "../../../text/format.js";
import { backOffMs } from "../../base/back-off.js";
import { capStateOf, type HomeReader } from "../../store/home-reader.js";
import { checksAllow } from "../health/failing-checks.js";
import type { BudgetRequest } from "../money/budget.js";
import { budgetHoldOn } from "./budget-hold.js";
import { pauseOf } from "./pause.js";

export const playTypes = ["round", "sweep"] as const;
export type PlayType = (typeof playTypes)[number];

export interface PlayRequest extends BudgetRequest {
  /** The kind of round that the operator asks for. The schedule takes whichever has a slot. */
  kind?: RoundKind;
}

/** The few facts that belong to the engine's process. Every other hold is derived from the store and the clock. */
export interface ProcessState {
  engine: Status["engine"];
  place: EnginePlace;
  unconfined: boolean;
  /** A rehearsal has played and settled everything. */
  finished: boolean;
  /** An incident that the store could not take. */
  unrecordedIncident: Incident | null;
  /** A rehearsal starts nothing from then on. */
  playEndsAtMs: number;
  /** When play may follow a fault of the engine, or null if there is none. Infinity while the store cannot be written. */
  faultEndsAtMs: number | null;
  selfCheck: SelfCheck | null;
  /** Why the schedule found nothing to play since the last poll. */
  emptyPoll(play: PlayType): Hold | null;
}

export interface FoundHold extends Hold {
  /** What the operator is told. Without it the hold binds only the schedule. */
  refusal?: string;
}

interface Question extends CapState {
  reader: HomeReader;
  state: ProcessState;
  request: PlayRequest;
}

type HoldRule = (question: Question) => FoundHold | null;

/** In the order in which they are reported. A new hold is a function here, and a name in `HoldName`. */
const holdRules: Record<PlayType, HoldRule[]> = {
  round: [
    engineDown,
    rehearsalOver,
    engineFault,
    clockDoubted,
    paused,
    slot,
    voidWait,
    atOnce,
    budget,
    selfCheck,
    emptyPoll,
  ],
  sweep: [engineDown, rehearsalOver, engineFault, clockDoubted, paused, sweepTime, budget, selfCheck, emptyPoll],
};

/** Everything that holds the play, with why and until when. It may start if there is nothing. It writes nothing. */
export function holdsOn(
  request: PlayRequest,
  reader: HomeReader,
  state: ProcessState,
  nowMs: number = reader.clock.nowMs(),
): FoundHold[] {
  const question = { ...capStateOf(reader, "slots", nowMs), reader, state, request };
  const holds = holdRules[request.play].flatMap((rule) => rule(question) ?? []);
  return request.by === "operator" ? holds.filter((hold) => hold.refusal) : holds;
}

/** The hold that best answers "when?": the first if it has no end, or else the one that ends last. */
export function upcomingOf(play: PlayType, holds: Hold[], nowMs: number): Upcoming {
  const [first] = holds;
  if (!first) return { atMs: nowMs, why: play === "round" ? "a slot is open" : "it is due" };
  const longest = holds.reduce((a, b) => (a.untilMs === null || (b.untilMs ?? 0) <= a.untilMs ? a : b), first);
  return { atMs: longest.untilMs, why: longest.why };
}

function engineDown({ state }: Question): FoundHold | null {
  if (state.engine === "running") return null;
  const why = state.engine === "stopping" ? "the engine is stopping" : "the engine is not running";
  return { name: "engine-down", why, untilMs: null, refusal: "The engine is stopping, so nothing new starts." };
}

function rehearsalOver({ state, nowMs }: Question): FoundHold | null {
  if (nowMs < state.playEndsAtMs) return null;
  return { name: "rehearsal-over", why: "the rehearsal's play is over", untilMs: null };
}

function engineFault({ state: { faultEndsAtMs } }: Question): FoundHold | null {
  if (faultEndsAtMs === null) return null;
  const untilMs = faultEndsAtMs === Infinity ? null : faultEndsAtMs;
  return { name: "engine-fault", why: "the engine has had a fault", untilMs };
}

function clockDoubted({ reader }: Question): FoundHold | null {
  const incident = reader.store.incidents.openAbout("clock");
  if (!incident) return null;
  const refusal = `The system clock cannot be trusted. ${incident.evidence}`;
  return { name: "clock", why: "the system clock cannot be trusted", untilMs: null, refusal };
}

function paused({ reader, nowMs }: Question): FoundHold | null {
  const pause = pauseOf(reader.store, nowMs);
  if (!pause) return null;
  const until = pause.untilMs === null ? "" : ` until ${formatUtc(pause.untilMs)}`;
  return {
    name: "paused",
    why: `play is paused${until}${pause.reason ? `: ${pause.reason}` : ""}`,
    untilMs: pause.untilMs,
  };
}

function budget({ request, reader, nowMs }: Question): FoundHold | null {
  return budgetHoldOn(request, reader, nowMs);
}

/** The operator may use a slot before it opens, except the one for high stakes. */
function slot(question: Question): FoundHold | null {
  const { nowMs, rules, request } = question;
  const kinds = request.kind ? [request.kind] : scheduledKinds;
  const openingsOn = (dayStartMs: number): number[] => kinds.flatMap((kind) => slotOpeningsMs(kind, dayStartMs, rules));
  const opensAtMs = Math.min(...kinds.map((kind) => nextSlotMs(kind, question) ?? Infinity));
  if (opensAtMs <= nowMs) return null;

  const today = openingsOn(startOfDayMs(nowMs));
  const highStakesRefusal = rules.high_stakes_friday
    ? `A high-stakes round starts on a Friday, from ${rules.high_stakes_hour_utc}:00 UTC.`
    : "high_stakes_friday is off.";
  const isTooEarly = request.kind === "high-stakes" && (today[0] ?? Infinity) > nowMs;
  if (opensAtMs < Infinity) {
    const why = `the next slot opens at ${timeOf(opensAtMs)}`;
    return { name: "slot", why, untilMs: opensAtMs, refusal: isTooEarly ? highStakesRefusal : undefined };
  }
  const capRefusal = `Today's cap of ${today.length} on ${request.kind} rounds is reached. It starts afresh at 00:00 UTC.`;
  const tomorrowMs = Math.min(...openingsOn(startOfDayMs(nowMs) + dayMs));
  return {
    name: "daily-cap",
    why: tomorrowMs < Infinity ? "today's slots are used" : "the rules allow no rounds",
    untilMs: tomorrowMs < Infinity ? tomorrowMs : null,
    refusal: isTooEarly ? highStakesRefusal : capRefusal,
  };
}

function voidWait({ reader: { store }, rules, nowMs }: Question): FoundHold | null {
  const voided = store.rounds.voidedSinceLastSuccess();
  const { failures, lastAtMs } = voidStreakOf(voided);
  if (lastAtMs === null || (voided.at(-1)?.id ?? 0) <= (store.facts.get("voidWaitLiftedAtRoundId") ?? 0)) return null;
  const waitMs = backOffMs(failures, rules.void_wait_minutes * minuteMs, rules.void_wait_max_minutes * minuteMs);
  const untilMs = lastAtMs + waitMs;
  if (untilMs <= nowMs) return null;
  return { name: "void-wait", why: `new rounds wait until ${timeOf(untilMs)} after an infrastructure void`, untilMs };
}

function atOnce(question: Question): FoundHold | null {
  if (hasRoomToRun(question)) return null;
  const most = question.rules.rounds_at_once;
  const refusal = `At most ${most} rounds run at once. Wait for one to end.`;
  return { name: "at-once", why: `at most ${most} may run at once`, untilMs: null, refusal };
}

/** A day has one sweep, at its hour. The operator may play it earlier. */
function sweepTime(question: Question): FoundHold | null {
  const { reader, nowMs } = question;
  const last = reader.store.sweeps.last();
  const dueMs = sweepDueMs(question);
  const daily = { name: "sweep-time", why: `daily at ${timeOf(dueMs)}` } as const;
  const running = last?.endedAtMs === null ? `The sweep of ${last.date} is running.` : undefined;
  if (last && last.date >= dateOf(nowMs)) {
    const refusal =
      running ?? `The sweep of ${last.date} is done, and a day has only one. \`pitboss sweeps\` shows it.`;
    // Seals form a chain by date, so none can follow one that a wrong clock dated ahead.
    const why = last.date > dateOf(nowMs) ? `the last sweep is dated ${last.date}` : daily.why;
    return { ...daily, why, untilMs: Date.parse(last.date) + dayMs + (dueMs % dayMs), refusal };
  }
  if (dueMs > nowMs) return { ...daily, untilMs: dueMs, refusal: running };
  return running ? { ...daily, why: "the last sweep is still running", untilMs: null, refusal: running } : null;
}

/** The operator's request and each day's sweep get a check of their own. Otherwise a failed one waits for its retry. */
function selfCheck(question: Question): FoundHold | null {
  const { reader, state, request } = question;
  if (checksAllow(request.play, reader)) return null;
  const last = state.selfCheck;
  const dueMs = sweepDueMs(question);
  const awaitsDailyCheck = request.play === "sweep" && last !== null && last.atMs < dueMs && dueMs <= question.nowMs;
  if (!request.isChecked && (request.by === "operator" || awaitsDailyCheck)) return null;
  const failed = last?.checks.filter((check) => !check.ok) ?? [];
  const findings = failed.map(({ name, detail, remedy }) => `${name}: ${detail} ${remedy ?? ""}`.trim());
  const refusal = ["The self-check failed, so nothing started.", ...findings].join("\n");
  return { name: "self-check", why: "the self-check is failing", untilMs: last?.retryAtMs ?? null, refusal };
}

function emptyPoll({ state, request }: Question): FoundHold | null {
  return state.emptyPoll(request.play);
}

function timeOf(atMs: number): string {
  return `${isoOf(atMs).slice(11, 16)} UTC`;
}
