import { brierScore, scoringOf } from "../../contract/counting.js";
import type { Answer, Sweep, SweepRun, SweptMarket } from "../../contract/records.js";
import { meanOrNull } from "../../record/stats/aggregate.js";

/** A forecast's Brier score. Null for a miss, and for a market that is open or unscored. */
export function scoreOf(answer: Answer | undefined, swept: SweptMarket, { seal, void: voided }: Sweep): number | null {
  if (!seal || !answer || "missed" in answer || scoringOf(swept, { seal, void: voided }) !== "scored") return null;
  const winnerIndex = swept.market.outcomes.indexOf(swept.status.result?.winner ?? "");
  return brierScore(answer.probabilities, winnerIndex);
}

export function meanScoreOf({ answers }: SweepRun, sweep: Sweep): number | null {
  return meanOrNull(sweep.markets.flatMap((swept, index) => scoreOf(answers[index], swept, sweep) ?? []));
}
