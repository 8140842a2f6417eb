import type { Market } from "../../contract/market.js";
import type { RoundKind } from "../../contract/records.js";
import { eventsPlayedToday, hasRoomToRun, type Moment, nextSlotMs, withinCategoryCap } from "./caps.js";
import { inPlayOrder } from "./play-order.js";

export interface PlannedRound {
  market: Market;
  kind: RoundKind;
}

/** High stakes first, because its slot lapses and it takes the market that is most in the news. */
export const scheduledKinds: RoundKind[] = ["high-stakes", "regular"];

/** The rounds that the schedule starts now. `candidates` pass every rule but the caps. */
export function planRounds(candidates: Market[], moment: Moment): PlannedRound[] {
  const next = hasRoomToRun(moment) ? nextRound(candidates, moment) : undefined;
  if (!next) return [];
  const { market, kind } = next;
  const started = { ...market, kind, startedAtMs: moment.nowMs, running: true, void: false };
  const rest = candidates.filter((candidate) => candidate !== market);
  return [next, ...planRounds(rest, { ...moment, recent: [...moment.recent, started] })];
}

function nextRound(candidates: Market[], moment: Moment): PlannedRound | undefined {
  const ordered = inPlayOrder(candidates, eventsPlayedToday(moment));
  for (const kind of scheduledKinds) {
    if ((nextSlotMs(kind, moment) ?? Infinity) > moment.nowMs) continue;
    const market = ordered.find(({ category }) => kind !== "regular" || withinCategoryCap(category, moment));
    if (market) return { market, kind };
  }
  return undefined;
}
