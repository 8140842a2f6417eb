// Whether an agent's favourite outcomes happen as often as it says that they will.
import type { Rules } from "../../contract/rules.js";
import { allOf, mean } from "./aggregate.js";
import { claimInterval } from "./confidence-sequence.js";
import { marketGroupsOf, summariseByEvent } from "./event-summary.js";
import type { AgentDay } from "./ranking.js";

export interface ConfidenceLean {
  /** The forecasts that had one favourite. */
  n: number;
  /** The mean chance that it gave its favourite, and the share of favourites that happened. */
  given: number;
  happened: number;
  verdict: "over" | "under" | "too-close" | "too-early";
}

/** A verdict takes the same evidence as one against the crowd. Null if no forecast had a favourite. */
export function confidenceLeanOf(days: readonly AgentDay[], rules: Rules): ConfidenceLean | null {
  const favourites = allOf(days, ({ sweep: { date }, forecasts }) =>
    allOf(forecasts, ({ market: { event }, probabilities, winnerIndex }) => {
      const given = Math.max(...probabilities);
      const index = probabilities.indexOf(given);
      const isTied = index !== probabilities.lastIndexOf(given);
      return isTied ? [] : [{ event, date, given, happened: Number(index === winnerIndex) }];
    }),
  );
  if (favourites.length === 0) return null;
  const excesses = Float64Array.from(favourites, ({ given, happened }) => given - happened);
  const interval = claimInterval(summariseByEvent(excesses, marketGroupsOf(favourites)), rules, 1);
  const given = mean(favourites.map((favourite) => favourite.given));
  const happened = mean(favourites.map((favourite) => favourite.happened));
  const figures = { n: favourites.length, given, happened };
  if (!interval) return { ...figures, verdict: "too-early" };
  // The interval weighs events alike and the figures weigh questions alike, so both must agree.
  if (interval[0] > 0 && given > happened) return { ...figures, verdict: "over" };
  return { ...figures, verdict: interval[1] < 0 && given < happened ? "under" : "too-close" };
}
