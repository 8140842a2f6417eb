// When a side effect that has not happened becomes an incident.
import { dayMs, hourMs, minuteMs } from "../../../contract/units.js";
import type { EngineContext } from "../../store/commit.js";
import type { OutboxItem } from "../../store/outbox.js";
import {
  abandonIncident,
  closeIncident,
  type IncidentText,
  openIncident,
  reportIncident,
} from "../../store/report-incidents.js";
import type { ServiceContext } from "../service-context.js";
import { stampSubject } from "./stamp-requests.js";

/** About a day and 30 days of tries. They are counted, because a wrong clock would make any claim look old. */
const redeemPatienceTries = 12;
const mostRedeemTries = 128;
const longestRedeemMs = 30 * dayMs;

/** The incident of a side effect that has been failing for `patienceMs`. */
interface Overdue extends IncidentText {
  subject: string;
  patienceMs: number;
}

const overdue: Record<"publish" | "alert", Overdue> = {
  publish: {
    subject: "publish",
    patienceMs: 3 * minuteMs,
    cause: "engine",
    title: "Publishing is failing",
    what: "New seals and results have not reached the site. A seal counts as published only when it has.",
    fix: "Publishing is retried until it succeeds.",
  },
  alert: {
    subject: "alert",
    patienceMs: 3 * minuteMs,
    cause: "engine",
    title: "Alerts are failing",
    what: "The operator's alert command failed, so the operator may not have heard of other incidents.",
    fix: "Each alert is retried until it gets through.",
  },
};

function overdueStamp(authority: string): Overdue {
  return {
    subject: stampSubject + authority,
    patienceMs: hourMs,
    cause: "engine",
    title: `Timestamps from ${authority} are failing`,
    what: `The authority ${authority} has not stamped the newest play for an hour. Play and publishing go on.`,
    fix: "It is asked again until it answers. Its next stamp covers all that came before, at that later time.",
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

/** Age counts as well as tries, because each restart and each `resume` spends a try. */
export function isHopeless({ failures, createdAtMs }: OutboxItem<"redeem">, nowMs: number): boolean {
  return failures >= mostRedeemTries && nowMs - createdAtMs >= longestRedeemMs;
}

/** Call it in the commit that removes the claim. */
export function reportAbandonedClaim(context: EngineContext, claim: OutboxItem<"redeem">): void {
  reportIncident(context, "redeem-abandoned", {
    cause: "venue",
    title: "Pitboss gave up on redeeming winnings",
    what: `The exchange did not pay out to ${describeClaim(claim)} in 30 days. Scores come from Pitboss's own records, and stand.`,
    fix: "The winnings can still be claimed on the exchange, by hand.",
    evidence: claim.lastError,
  });
  if (stuckClaims(context).length === 0) abandonIncident(context, "redeem");
}

/** The time counts from the oldest item that has failed, whatever its back-off, or else from the start of a try that hangs. */
function reviewOverdue(
  context: EngineContext,
  { subject, patienceMs, ...wording }: Overdue,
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
    ...wording,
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
      cause: "operator",
      title: "Live bets are waiting to be settled",
      what: "Orders were changed to paper before every live bet had been confirmed and redeemed. Scores are not affected.",
      fix: 'They are kept, and are settled once [venue] has orders = "live" again.',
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
    cause: "venue",
    title: "Winnings cannot be redeemed",
    what: "The exchange has not paid out a winning bet for a day. Scores come from Pitboss's own records, and stand.",
    fix: "Redeeming is retried for 30 days.",
    evidence: stuck.map(describeClaim).join(", "),
  });
}

function stuckClaims({ store }: EngineContext): OutboxItem<"redeem">[] {
  return store.outbox.owed("redeem").filter(({ failures }) => failures >= redeemPatienceTries);
}

function describeClaim({ payload }: OutboxItem<"redeem">): string {
  return `${payload.agent} on market ${payload.market.id}`;
}
