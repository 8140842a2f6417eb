// Queues the alerts that no incident causes: warnings, and the daily digest.

import { isDeepStrictEqual } from "node:util";
import { latestResults } from "../../../contract/memoized.js";
import type { Room } from "../../../contract/room.js";
import type { Standings } from "../../../contract/standings.js";
import { dateOf, dayMs, hourMs, startOfDayMs } from "../../../contract/units.js";
import { digestLine, digestText } from "../../../text/digest.js";
import { snapshotInputsOf } from "../../publish/jobs/read-snapshot.js";
import { hasLapsedAcknowledgement, keepAcknowledged } from "../health/acknowledgements.js";
import { digestOf } from "../health/digest.js";
import { statusOf } from "../health/status.js";
import { sweepHeldKey, warningsOf } from "../health/warnings.js";
import { roomOf } from "../room/room.js";
import type { ServiceContext } from "../service-context.js";
import { noticeAlert } from "./alerts.js";
import type { Alert } from "./destinations.js";

/** Each warning is sent once, and again only if it turns critical, or goes and comes back. */
export function queueWarnings(context: ServiceContext): void {
  const { store, clock } = context;
  const warnings = warningsOf(context, hourlyRoomOf(context));
  if (hasLapsedAcknowledgement(store, warnings)) forgetLapsed(context);
  const [keys, sent] = [warnings.map(({ key }) => key), store.facts.get("sentWarnings") ?? []];
  const sentCritical = store.facts.get("sentCriticalWarnings") ?? [];
  const critical = warnings.flatMap(({ key, severity }) =>
    severity === "critical" || sentCritical.includes(key) ? key : [],
  );
  if (isDeepStrictEqual([keys, critical], [sent, sentCritical])) return;
  const isNews = (key: string): boolean =>
    !sent.includes(key) || (critical.includes(key) && !sentCritical.includes(key));
  context.commit(() => {
    store.facts.set("sentWarnings", keys);
    store.facts.set("sentCriticalWarnings", critical);
    if (keys.includes(sweepHeldKey(clock.nowMs()))) store.facts.set("sweepHeldOn", dateOf(clock.nowMs()));
    for (const warning of warnings.filter(({ key, acknowledged }) => isNews(key) && !acknowledged)) {
      store.outbox.add("alert", { warning }, clock.nowMs());
      context.afterCommit(() => context.log.warn({ detail: warning.detail }, `warning: ${warning.title}`));
    }
  });
}

/** The operator acknowledges what `status` shows, whose room is newer than the hour's. */
function forgetLapsed(context: ServiceContext): void {
  const current = warningsOf(context);
  if (hasLapsedAcknowledgement(context.store, current)) keepAcknowledged(context, current);
}

const latestRoom = latestResults<Room>();

/** Room runs out over weeks, so it is worked out again each hour and after each new reading, and not at every step. */
function hourlyRoomOf({ store, clock, setup }: ServiceContext): Room {
  const key = JSON.stringify([Math.floor(clock.nowMs() / hourMs), store.facts.get("sizes")?.at(-1)]);
  return latestRoom(store, key, () => roomOf(store, setup.config.publish));
}

export function queueDigestIfDue(context: ServiceContext): void {
  const { store, clock, setup } = context;
  const { digestHourUtc } = setup.config.alerts;
  if (digestHourUtc === null) return;
  const nowMs = clock.nowMs();
  const dueMs = startOfDayMs(nowMs) + digestHourUtc * hourMs;
  const sentOn = store.facts.get("digestSentOn");
  if (nowMs < dueMs || sentOn === dateOf(nowMs)) return;
  // It covers any days on which no engine ran.
  const digestSinceMs = Math.min(dueMs - dayMs, sentOn ? Date.parse(sentOn) + digestHourUtc * hourMs : Infinity);
  context.commit(() => {
    store.facts.set("digestSentOn", dateOf(nowMs));
    store.outbox.add("alert", { digestSinceMs }, nowMs);
  });
}

export async function digestAlert(context: ServiceContext, sinceMs: number): Promise<Alert> {
  const standings: Standings = await context.runJob({
    name: "standings",
    input: {},
    snapshotInputs: snapshotInputsOf(context),
  });

  const overview = { status: statusOf(context, context.processState()), digest: digestOf(context, sinceMs), standings };
  const notice = { severity: "info", title: "Daily digest", detail: digestText(overview) } as const;
  return noticeAlert("digest", notice, context.clock.nowMs(), digestLine(overview));
}
