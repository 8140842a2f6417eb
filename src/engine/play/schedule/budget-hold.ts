import type { Hold } from "../../../contract/status.js";
import { dateOf } from "../../../contract/units.js";
import { formatCost } from "../../../text/format.js";
import { capUseWords, largestSpenderWords } from "../../../text/money.js";
import type { HomeReader } from "../../store/home-reader.js";
import { type BudgetRequest, budgetOf, roomUsdOf, shortfallOf } from "../money/budget.js";

export function budgetHoldOn(
  request: BudgetRequest,
  reader: HomeReader,
  nowMs: number,
): (Hold & { refusal?: string }) | null {
  const budget = budgetOf(reader, nowMs);
  // Today's sweep is counted already once it has started, even if it was then interrupted.
  if (!budget || (request.play === "sweep" && reader.store.sweeps.has(dateOf(nowMs)))) return null;
  const shortfall = shortfallOf(budget, request);
  if (!shortfall) {
    const isFirstPlayLive = budget.isAnythingRunning && budget.costs.some(({ hasPlayed }) => !hasPlayed);
    return isFirstPlayLive
      ? { name: "budget", why: "the budget waits to see what the first play costs", untilMs: null }
      : null;
  }
  const { cap, playUsd, keptUsd } = shortfall;
  const isKeptBack = keptUsd > 0 && playUsd <= roomUsdOf(cap);
  const sweeps = cap.sweepsToCome === 1 ? "the sweep" : `${cap.sweepsToCome} sweeps`;
  const why = isKeptBack ? `the budget keeps the rest for ${sweeps}` : `the budget has no room for a ${request.play}`;
  const refusal = [
    `The budget does not allow this ${request.play}: ${capUseWords(cap)} is used, and it should cost ${formatCost(playUsd)}.`,
    cap.runningUsd > 0 && `What is running should add ${formatCost(cap.runningUsd)}.`,
    isKeptBack && `${formatCost(keptUsd)} is kept for ${sweeps}.`,
    largestSpenderWords(cap),
    `Raise [budget].${cap.period === "day" ? "daily_usd" : "monthly_usd"} to go on.`,
  ];
  return {
    name: "budget",
    why: `${why}: ${capUseWords(cap)}`,
    // What is kept back is released as each play ends.
    untilMs: isKeptBack || cap.runningUsd > 0 ? null : cap.endsAtMs,
    refusal: refusal.filter(Boolean).join(" "),
  };
}
