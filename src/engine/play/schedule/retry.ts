// Trying again before a back-off has run out, because the operator may have mended the cause. A pause, the slots, the
// budget and a doubted clock are decisions and not failures, so nothing here ends them.

import { Refusal } from "../../../contract/failure.js";
import type { Retried } from "../../../contract/retry.js";
import { incidentDetail } from "../../../text/incidents.js";
import type { OutboxItem } from "../../store/outbox.js";
import { checkSubject, failingChecks } from "../health/failing-checks.js";
import { holdsOn } from "./holds.js";
import { pollResults, type SchedulerContext } from "./scheduler.js";

/** Makes everything that failed due at the engine's next step. */
export function retryNow(context: SchedulerContext): void {
  context.reloader.reload();
  context.selfCheck.retryNow();
  context.scheduledPlays.retryNow();
  context.commit(() => context.store.outbox.retryNow(context.clock.nowMs()));
}

/** Ends the waits after voids and after faults of the engine. The next failure waits as long as it would have. */
export function liftWaits({ store, faults, commit }: SchedulerContext): void {
  commit(() => store.facts.set("voidWaitLiftedAtRoundId", store.rounds.voidedSinceLastSuccess().at(-1)?.id ?? 0));
  faults.liftHold();
}

/** Tries each failing thing itself, since the scheduler checks no contestant in a pause, and may not be running. */
export async function retryFailing(context: SchedulerContext): Promise<Retried[]> {
  const { failed, waits } = await context.queue.take(async () => {
    if (context.lifecycle.stopping.aborted) throw new Refusal("The engine is stopping, so nothing is tried again.");
    const before = { failed: failuresOf(context), waits: waitsOf(context) };
    liftWaits(context);
    retryNow(context);
    await context.selfCheck.retryFailing();
    await retryVenue(context);
    return before;
  });
  // Outside the queue, so that a slow push holds up no play.
  if (failedDeliveries(context).length > 0) await context.outboxWorker.dispatch();
  const problems = failuresOf(context);
  return [
    ...[...new Set([...failed.keys(), ...problems.keys()])].map((what): Retried => {
      const problem = problems.get(what) ?? null;
      return { what, outcome: problem === null ? "works" : "failing", problem };
    }),
    ...waits.map((what): Retried => ({ what, outcome: "lifted", problem: null })),
  ];
}

async function retryVenue(context: SchedulerContext): Promise<void> {
  const { store, feed, venueHealth, clockWatch } = context;
  const failing = store.facts.get("venueFaults") ?? [];
  if (failing.includes("markets")) {
    feed.forget();
    await venueHealth.attempt("markets", () => feed.listed());
  }
  if (!failing.includes("settlement")) return;
  await clockWatch.consultVenue();
  if (clockWatch.review() !== "doubted") await pollResults(context, true);
}

/** What is failing, and how. */
function failuresOf(context: SchedulerContext): Map<string, string> {
  const { store, setup } = context;
  const about = (subject: string, what: string): [string, string][] => {
    const incident = store.incidents.openAbout(subject);
    return incident ? [[what, incidentDetail(incident)]] : [];
  };
  const nameOf = (check: string): string =>
    setup.config.contestants.find(({ key }) => key === check)?.name ?? (check === "sandbox" ? "the sandbox" : check);
  return new Map([
    ...about("configuration", "the configuration"),
    ...failingChecks(store).flatMap((check) => about(checkSubject(check), `the self-check of ${nameOf(check)}`)),
    ...about("venue", "the exchange"),
    ...failedDeliveries(context),
  ]);
}

function failedDeliveries({ store: { outbox } }: SchedulerContext): [string, string][] {
  const failure = ({ lastError }: OutboxItem, what: string): [string, string][] =>
    lastError === null ? [] : [[what, lastError]];
  return [
    ...outbox.owed("publish").flatMap((item) => failure(item, "publishing")),
    ...outbox.owed("stamp").flatMap((item) => failure(item, `the stamp by ${item.payload.authority}`)),
    ...outbox.owed("alert").flatMap((item) => failure(item, "the alert command")),
    ...outbox.owed("redeem").flatMap((item) => failure(item, "redeeming winnings")),
  ];
}

function waitsOf(context: SchedulerContext): string[] {
  return holdsOn({ play: "round", by: "schedule" }, context, context.processState()).flatMap(({ name, untilMs }) => {
    if (name === "void-wait") return "the wait after a void";
    return name === "engine-fault" && untilMs !== null ? "the wait after a fault of the engine" : [];
  });
}
