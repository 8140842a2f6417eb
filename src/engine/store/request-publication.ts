// When a change of the record is published. GitHub Pages builds about 10 pushes an hour, so routine changes share one.
import { hourMs, minuteMs } from "../../contract/units.js";
import type { EngineContext } from "./commit.js";

const gapMs = 10 * minuteMs;

/**
 * A change goes out at once while the last hour had fewer pushes than this, and otherwise a gap after the last push.
 * That allows 9 in an hour, and leaves one for a seal.
 */
const pushesBeforeWaiting = { urgent: Infinity, round: 4, result: 1, stamp: 1 };

/** Queues an export. Call it in the commit that changes a public fact. A seal and an operator's action are urgent. */
export function requestPublication(context: EngineContext, change: keyof typeof pushesBeforeWaiting = "urgent"): void {
  const nowMs = context.clock.nowMs();
  const pushesMs = recentPushesMs(context);
  const mustWait = pushesMs.length >= pushesBeforeWaiting[change];
  context.store.outbox.add("publish", null, mustWait ? Math.max(nowMs, Math.max(...pushesMs) + gapMs) : nowMs);
}

/** Call it as a push begins, so that a stamp which arrives during the push waits for the next. */
export function notePush(context: EngineContext): void {
  context.commit(() => context.store.facts.set("pushesMs", [...recentPushesMs(context), context.clock.nowMs()]));
}

/** A push that lies ahead was dated by a wrong clock, and delays nothing. */
function recentPushesMs({ store, clock }: EngineContext): number[] {
  const nowMs = clock.nowMs();
  return (store.facts.get("pushesMs") ?? []).filter((atMs) => atMs > nowMs - hourMs && atMs <= nowMs);
}
