import type { Market } from "../../contract/market.js";
import type { RoundKind } from "../../contract/records.js";
import { type CapState, eventsPlayedToday, hasRoomToRun, nextSlotMs, withinCategoryCap } from "./caps.js";
import { inPlayOrder } from "./play-order.js";

export interface PlannedRound {
  market: Market;
  kind: RoundKind;
}

/** High stakes first, because its slot lapses and it takes the market that is most in the news. */
export const scheduledKinds: RoundKind[] = ["high-stakes", "regular"];

/** The rounds that the schedule starts now. `candidates` pass every rule but the caps. */
export function planRounds(candidates: Market[], capState: CapState): PlannedRound[] {
  const next = hasRoomToRun(capState) ? nextRound(candidates, capState) : undefined;
  if (!next) return [];
  const { market, kind } = next;
  const started = { ...market, kind, startedAtMs: capState.nowMs, running: true, void: false };
  const rest = candidates.filter((candidate) => candidate !== market);
  return [next, ...planRounds(rest, { ...capState, recent: [...capState.recent, started] })];
}

function nextRound(candidates: Market[], capState: CapState): PlannedRound | undefined {
  const ordered = inPlayOrder(candidates, eventsPlayedToday(capState));
  for (const kind of scheduledKinds) {
    if ((nextSlotMs(kind, capState) ?? Infinity) > capState.nowMs) continue;
    const market = ordered.find(({ category }) => kind !== "regular" || withinCategoryCap(category, capState));
    if (market) return { market, kind };
  }
  return undefined;
}
