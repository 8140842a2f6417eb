import { withActions } from "../../engine/host/home-actions.js";
import { withReports } from "../../engine/host/home-reports.js";
import { cleanLine } from "../../text/clean.js";
import { standsWords } from "../../text/reviews.js";
import type { Context } from "../context.js";
import { describeReview, describeReviews } from "../describe/reviews.js";
import { report } from "../output.js";

export async function review(
  context: Context,
  runId: number | undefined,
  { stand }: { stand?: boolean },
): Promise<void> {
  if (runId !== undefined && stand) {
    const stood = await withActions(context, (operations) => operations.letStand({ runId }));
    return report(context, stood, () => cleanLine(standsWords(stood)));
  }
  return withReports(context, async (reports) => {
    // A rehearsal has a clock of its own.
    const { nowMs } = await reports.status();
    if (runId === undefined) report(context, await reports.reviews(), (all) => describeReviews(all, nowMs));
    else report(context, await reports.review({ runId }), (one) => describeReview(one, nowMs));
  });
}
