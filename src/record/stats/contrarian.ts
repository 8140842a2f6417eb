import { type Scoring, scoringOf } from "../../contract/counting.js";
import { isDuelKey } from "../../contract/records.js";
import { roundTo, toProbabilities } from "../../contract/units.js";
import { compareText } from "../../text/order.js";
import type { PublicSweepRun } from "../facts/run.js";
import type { PublicSweep, PublicSweptMarket } from "../facts/sweep.js";
import { forecastOf } from "./scored-markets.js";

const leastGap = 0.3;

/** A forecast that rates one outcome far above the crowd. */
export interface ContrarianCall {
  date: string;
  run: PublicSweepRun;
  swept: PublicSweptMarket;
  scoring: Scoring;
  outcome: string;
  probability: number;
  crowdProbability: number;
  gap: number;
  /** Null unless the market is scored. */
  right: boolean | null;
}

/** A sweep's contrarian calls, at most one for each forecast, with the largest gap first. */
export function contrarianCallsOf(sweep: PublicSweep): ContrarianCall[] {
  const runs = sweep.runs.filter((run) => !isDuelKey(run.agent));
  const calls = sweep.markets.flatMap((swept, position) => {
    const crowd = toProbabilities(swept.market.prices);
    const scoring = scoringOf(swept, sweep);
    return runs.flatMap((run) => {
      const forecast = forecastOf(run, position) ?? [];
      const gaps = forecast.map((probability, index) => probability - (crowd[index] ?? 0));
      const index = gaps.indexOf(Math.max(...gaps));
      const gap = roundTo(gaps[index] ?? 0, 6);
      if (gap < leastGap) return [];
      const outcome = swept.market.outcomes[index] ?? "";
      const right = scoring === "scored" ? swept.status.result?.winner === outcome : null;
      const probabilities = { probability: forecast[index] ?? 0, crowdProbability: crowd[index] ?? 0 };
      return { date: sweep.date, run, swept, scoring, outcome, ...probabilities, gap, right };
    });
  });
  return calls.sort(
    (left, right) =>
      right.gap - left.gap ||
      compareText(left.run.agent, right.run.agent) ||
      compareText(left.swept.market.id, right.swept.market.id),
  );
}
