import type { RulesInForce, SettleSummary } from "../../../contract/answers.js";
import { Refusal } from "../../../contract/failure.js";
import type { Review } from "../../../contract/review.js";
import type { Status } from "../../../contract/status.js";
import { secondMs } from "../../../contract/units.js";
import { reviewOf } from "../../play/health/reviews.js";
import type { Listings } from "../../play/markets/confirm-picks.js";
import { pollForResults, settleAll, settleNamed } from "../../play/markets/settlement.js";
import { pausePlay } from "../../play/schedule/pause.js";
import type { SchedulerContext } from "../../play/schedule/scheduler.js";
import { takeOver } from "../../publish/restore/restored-copy.js";
import type { Engine } from "../start/engine.js";
import { marketReports } from "./market-reports.js";
import { playActions } from "./play-actions.js";
import { checkedReason, recordActions } from "./record-actions.js";
import { reportsOn } from "./reports.js";
import { upkeepActions } from "./upkeep-actions.js";
import { voidActions } from "./void-actions.js";

const previewPollLimitMs = 10 * secondMs;

/** The Operations of a running engine. */
export function engineOperations(context: SchedulerContext): Engine["operations"] {
  const { store, feed, lifecycle } = context;
  const listings: Listings = { listed: () => feed.listed(), current: (markets) => feed.current(markets) };
  const reports = reportsOn(context, {
    ...context,
    marketReports: marketReports(context, listings, context.processState),
    pollForResults: (markets) => pollForResults(context, markets, previewPollLimitMs),
  });
  return {
    ...reports,
    ...recordActions(context),
    ...voidActions(context, reports),
    ...playActions(context),
    ...upkeepActions(context, reports),

    async settle({ market } = {}): Promise<SettleSummary> {
      const summary = await context.queue.take(async () => {
        await context.clockWatch.consultVenue();
        if (context.clockWatch.review() === "doubted") {
          throw new Refusal("The system clock cannot be trusted, so no result can be dated. See `pitboss status`.");
        }
        return market === undefined ? settleAll(context, true) : settleNamed(context, market);
      });
      // Outside the queue, so that no play waits for prices.
      await context.priceWatch.look();
      return summary;
    },
    async letStand({ runId }): Promise<Review> {
      const review = reviewOf(context, runId);
      context.commit(() => store.reviews.letStand(runId));
      return review;
    },

    async rules(): Promise<RulesInForce> {
      context.reloader.reload();
      return reports.rules();
    },
    async pause({ untilMs = null, reason = null } = {}): Promise<Status> {
      pausePlay(context, { untilMs, reason: reason === null ? null : checkedReason(reason) });
      return reports.status();
    },
    async takeOver(): Promise<Status> {
      takeOver(context);
      return reports.status();
    },

    async recordSpending({ uses }): Promise<null> {
      context.commit(() => store.otherUsage.addAll(uses, context.clock.nowMs()));
      return null;
    },

    async stop(): Promise<null> {
      lifecycle.stop();
      await context.plays.allEnded();
      return null;
    },
    watch: (listener) => context.live.watch(listener),
  };
}
