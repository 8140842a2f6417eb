import { Refusal } from "../../../contract/failure.js";
import type { Pause } from "../../../contract/status.js";
import { dayMs } from "../../../contract/units.js";
import { formatUtc } from "../../../text/format.js";
import type { EngineContext } from "../../store/commit.js";
import type { Store } from "../../store/store.js";

const longestPauseMs = 366 * dayMs;

/** Null unless play is paused. A pause whose time has come is over, even if no engine has lifted it yet. */
export function pauseOf({ facts }: Store, nowMs: number): Pause | null {
  if (facts.get("paused") !== true) return null;
  const pause = facts.get("pause") ?? { untilMs: null, reason: null };
  return (pause.untilMs ?? Infinity) > nowMs ? pause : null;
}

/** A new pause replaces the end of one that is in force, and keeps its reason unless it gives another. */
export function pausePlay(context: EngineContext, pause: Pause): void {
  const { store, clock } = context;
  const { untilMs, reason } = pause;
  const nowMs = clock.nowMs();
  if (untilMs !== null && (untilMs <= nowMs || untilMs > nowMs + longestPauseMs)) {
    throw new Refusal(
      `--until must be ${untilMs <= nowMs ? "in the future" : "within a year"}, and it is now ${formatUtc(nowMs)}.`,
    );
  }
  const before = pauseOf(store, nowMs);
  if (before?.untilMs === untilMs && (reason === null || before.reason === reason)) return;
  context.commit(() => {
    store.facts.set("paused", true);
    store.facts.set("pause", { untilMs, reason: reason ?? before?.reason ?? null });
    const until = untilMs !== null && `until ${formatUtc(untilMs)}`;
    context.audit("operator", "pause", "play", [until, reason].filter(Boolean).join(": ") || null);
  });
}

export function liftPause(context: EngineContext, actor: "operator" | "engine"): void {
  const { facts } = context.store;
  if (facts.get("paused") !== true) return;
  context.commit(() => {
    facts.set("paused", false);
    facts.set("pause", null);
    context.audit(actor, "resume", "play");
  });
}
