import type { SweepPreview } from "../../../contract/sweep-preview.js";
import { type HomeReader, ruleBookOf } from "../../store/home-reader.js";
import { holdsOn, type ProcessState } from "../schedule/holds.js";
import { confirmedSweepMarkets, judgeMarkets, stillSweepable } from "./candidates.js";
import { confirmPicks, type Listings } from "./confirm-picks.js";

/** Chooses as a sweep does, whatever would hold one. It keeps nothing, so that a look cannot change a later choice. */
export async function previewSweep(reader: HomeReader, listings: Listings, state: ProcessState): Promise<SweepPreview> {
  const listed = await listings.listed();
  const confirmed = await confirmedSweepMarkets({
    ...reader,
    feed: {
      confirmed: (eligible, choose) => confirmPicks({ ...listings, listed: async () => listed }, eligible, choose),
    },
  });
  return reader.store.read(() => {
    const chosenAtMs = reader.clock.nowMs();
    const chosen = stillSweepable(reader, confirmed);
    const judged = judgeMarkets(reader, chosen, listed);
    const holds = holdsOn({ play: "sweep", by: "schedule", isChecked: false }, reader, state, chosenAtMs);
    const timed = holds.find(({ name, untilMs }) => name === "sweep-time" && untilMs !== null);
    return {
      markets: chosen.flatMap(({ conditionId }) => judged.filter((each) => each.conditionId === conditionId)),
      wanted: ruleBookOf(reader).rules.sweep_markets,
      chosenAtMs,
      dueAtMs: timed?.untilMs ?? chosenAtMs,
      heldBy: holds.filter((hold) => hold !== timed).map(({ why }) => why),
    };
  });
}
