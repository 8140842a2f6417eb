// When a side effect that has not happened becomes an incident.

import { dayMs, hourMs, minuteMs } from "../../../contract/units.js";
import type { CodedIncident } from "../../../record/codes/incident-codes.js";
import type { EngineContext } from "../../store/commit.js";
import type { OutboxItem } from "../../store/outbox.js";
import { abandonIncident, closeIncident, openIncident, reportIncident } from "../../store/report-incidents.js";
import type { ServiceContext } from "../service-context.js";
import { stampSubject } from "./stamp-requests.js";

/** About a day and 30 days of tries. They are counted, because a wrong clock would make any claim look old. */
const redeemPatienceTries = 12;
const mostRedeemTries = 128;
const longestRedeemDays = 30;

/** The incident of a side effect that has been failing for `patienceMs`. */
interface Overdue {
  incident: CodedIncident;
  subject: string;
  patienceMs: number;
}

const overdue: Record<"publish" | "alert", Overdue> = {
  publish: {
    subject: "publish",
    patienceMs: 3 * minuteMs,
    incident: { code: "publishing_failing", params: {} },
  },
  alert: {
    subject: "alert",
    patienceMs: 3 * minuteMs,
    incident: { code: "alerts_failing", params: {} },
  },
};

function overdueStamp(authority: string): Overdue {
  return {
    subject: stampSubject + authority,
    patienceMs: hourMs,
    incident: { code: "timestamps_failing", params: { authority } },
  };
}

/** Opens and closes the incidents. Gives the time at which the next one would open, or Infinity. */
export function reviewOutbox(context: ServiceContext, publishingSinceMs: number | null): number {
  reviewLiveBetsOnPaper(context);
  reviewStuckClaims(context);
  const { outbox } = context.store;
  return Math.min(
    reviewOverdue(context, overdue.publish, outbox.owed("publish"), publishingSinceMs),
    reviewOverdue(context, overdue.alert, outbox.owed("alert")),
    ...[...context.setup.destinations.authorities.keys()].map((authority) =>
      reviewOverdue(context, overdueStamp(authority), outbox.stampsOwedBy(authority)),
    ),
  );
}

/** Age counts as well as tries, because each restart, `retry` and `resume` spends a try. */
export function isHopeless({ failures, createdAtMs }: OutboxItem<"redeem">, nowMs: number): boolean {
  return failures >= mostRedeemTries && nowMs - createdAtMs >= longestRedeemDays * dayMs;
}

/** Call it in the commit that removes the claim. */
export function reportAbandonedClaim(context: EngineContext, claim: OutboxItem<"redeem">): void {
  reportIncident(context, "redeem-abandoned", {
    code: "redeeming_abandoned",
    params: { agent: claim.payload.agent, market_id: claim.payload.market.id, days: longestRedeemDays },
    evidence: claim.lastError,
  });
  if (stuckClaims(context).length === 0) abandonIncident(context, "redeem");
}

/** The time counts from the oldest item that has failed, whatever its back-off, or else from the start of a try that hangs. */
function reviewOverdue(
  context: EngineContext,
  { subject, patienceMs, incident }: Overdue,
  items: OutboxItem[],
  tryingSinceMs: number | null = null,
): number {
  const oldest = items.find(({ failures }) => failures > 0);
  const sinceMs = oldest?.createdAtMs ?? tryingSinceMs;
  if (sinceMs === null) {
    closeIncident(context, subject);
    return Infinity;
  }
  const overdueAtMs = sinceMs + patienceMs;
  const nowMs = context.clock.nowMs();
  // An item from the future was dated by a wrong clock, so its age is unknown.
  if (nowMs >= sinceMs && nowMs < overdueAtMs) return overdueAtMs;
  openIncident(context, subject, {
    ...incident,
    evidence: oldest?.lastError ?? "The export or its command has not finished.",
  });
  return Infinity;
}

function reviewLiveBetsOnPaper(context: ServiceContext): void {
  const { store, setup } = context;
  const waiting = setup.venue.trading
    ? []
    : [
        ...store.outbox.owed("redeem").map((claim) => `the winnings of ${describeClaim(claim)}`),
        ...store.orders.inDoubt().map(({ order, roundId }) => `the order of ${order.agent} in round ${roundId}`),
      ];
  if (waiting.length === 0) closeIncident(context, "live-orders-off");
  else {
    openIncident(context, "live-orders-off", {
      code: "live_bets_waiting",
      params: {},
      evidence: waiting.join(", "),
    });
  }
}

function reviewStuckClaims(context: EngineContext): void {
  const stuck = stuckClaims(context);
  if (stuck.length === 0) {
    closeIncident(context, "redeem");
    return;
  }
  openIncident(context, "redeem", {
    code: "redeeming_failing",
    params: { retry_days: longestRedeemDays },
    evidence: stuck.map(describeClaim).join(", "),
  });
}

function stuckClaims({ store }: EngineContext): OutboxItem<"redeem">[] {
  return store.outbox.owed("redeem").filter(({ failures }) => failures >= redeemPatienceTries);
}

function describeClaim({ payload }: OutboxItem<"redeem">): string {
  return `${payload.agent} on market ${payload.market.id}`;
}
