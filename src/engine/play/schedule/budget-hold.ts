import type { Hold } from "../../../contract/status.js";
import { dateOf } from "../../../contract/units.js";
import { formatCost } from "../../../text/format.js";
import { capUseWords, largestSpenderWords } from "../../../text/money.js";
import type { HomeReader } from "../../store/home-reader.js";
import type { EstimatedKind } from "../../store/paid-runs.js";
import type { Budget } from "../money/budget.js";
import { type BudgetRequest, budgetOf, roomUsdOf, shortfallOf } from "../money/budget.js";
import { isPlayCostLowerBound } from "../money/estimates.js";

export function budgetHoldOn(
  request: BudgetRequest,
  reader: HomeReader,
  nowMs: number,
): (Hold & { refusal?: string }) | null {
  const budget = budgetOf(reader, nowMs);
  // Today's sweep is counted already once it has started.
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
  const isOverCap = playUsd > cap.capUsd;
  // A cap that is used up holds the play whatever the estimate is.
  const source =
    isOverCap || roomUsdOf(cap) > 0 ? sourceOf(budget, isKeptBack ? ["round", "sweep"] : [request.play]) : null;
  const cost = formatCost(playUsd, isPlayCostLowerBound(budget.costs, request.play));
  const refusal = [
    `The budget does not allow this ${request.play}: ${capUseWords(cap)} is used${playUsd < 0.005 ? "" : `, and it should cost ${cost}`}.`,
    cap.runningUsd > 0 && `What is running should add ${formatCost(cap.runningUsd)}.`,
    isKeptBack && `${formatCost(keptUsd)} is kept for ${sweeps}.`,
    largestSpenderWords(cap),
    source && `The estimate rests most on ${source.words}. If that figure is wrong, ${source.remedy}.`,
    `Raise [budget].${cap.period === "day" ? "daily_usd" : "monthly_usd"} to go on.`,
  ];
  return {
    name: "budget",
    why: `${why}: ${capUseWords(cap)}${source ? `, going by ${source.words}` : ""}`,
    // What is kept back is released as each play ends, and no new day or month has room for a play that is over the cap.
    untilMs: isKeptBack || isOverCap || cap.runningUsd > 0 ? null : cap.endsAtMs,
    refusal: refusal.filter(Boolean).join(" "),
  };
}

/** The costliest run behind the largest part of the plays' estimates, and how to take it out. */
function sourceOf({ costs }: Budget, plays: EstimatedKind[]): { words: string; remedy: string } | null {
  const [largest] = costs
    .flatMap(({ contestant: { name }, estimates }) =>
      [...plays.map((play) => estimates[play]), estimates["self-check"]].flatMap((estimate) =>
        estimate ? { name, ...estimate } : [],
      ),
    )
    .sort((a, b) => b.usualUsd - a.usualUsd);
  if (!largest?.usualUsd) return null;
  const { runId, roundId, sweepDate, costUsd, usage } = largest.costliestRun;
  const cost = formatCost(costUsd, usage.isLowerBound);
  if (runId === null)
    return { words: `a self-check of ${largest.name} (${cost})`, remedy: "`pitboss doctor` measures it again" };
  const where = roundId === null ? `the sweep of ${sweepDate}` : `round ${roundId}`;
  return {
    words: `run ${runId} (${largest.name} in ${where}, ${cost})`,
    remedy: `\`pitboss void ${roundId ?? sweepDate}\` takes that play out of estimates, and out of the standings`,
  };
}
