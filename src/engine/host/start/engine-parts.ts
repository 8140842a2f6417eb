import type { Prompts } from "../../../contract/rules.js";
import type { Clock } from "../../base/clock.js";
import { Lifecycle } from "../../base/lifecycle.js";
import type { Log } from "../../base/log.js";
import { SerialQueue } from "../../base/serial-queue.js";
import { SystemClockWatch, trustingClockWatch } from "../../play/health/clock-watch.js";
import { EngineFaults } from "../../play/health/engine-faults.js";
import { SelfChecker } from "../../play/health/self-check.js";
import { VenueHealth } from "../../play/health/venue-health.js";
import { LiveBoard } from "../../play/live-board.js";
import { MarketFeed } from "../../play/markets/market-feed.js";
import { OutboxWorker } from "../../play/outbox/outbox-worker.js";
import { RunningPlays } from "../../play/running-plays.js";
import type { ProcessState } from "../../play/schedule/holds.js";
import { ScheduledPlays } from "../../play/schedule/scheduled-plays.js";
import type { SchedulerContext } from "../../play/schedule/scheduler.js";
import type { ServiceContext, Setup } from "../../play/service-context.js";
import { SetupReloader } from "../../play/setup/setup-reloader.js";
import type { JobRunner } from "../../publish/jobs/jobs.js";
import { createContext } from "../../store/commit.js";
import type { Store } from "../../store/store.js";

/** An engine's injected dependencies, which the simulation replaces. */
export interface Seams {
  store: Store;
  clock: Clock;
  log: Log;
  shippedPrompts: Prompts;
  setup: Setup;
  /** Reads the configuration again, and throws if it is wrong. */
  readSetup(): Setup;
  runJob: JobRunner;
  /** How often the venue is polled for markets and results. */
  pollMs: number;
  /** Null unless the engine is rehearsing. */
  rehearsal: Rehearsal | null;
}

export interface Rehearsal {
  seed: number;
  /** No round or sweep starts from this time on. */
  playEndsAtMs: number;
  /** Someone is watching the rehearsal in the console. */
  watched: boolean;
}

export type EngineParts = SchedulerContext & { readonly outboxWorker: OutboxWorker };

/** Each part is given only parts that were built before it. Building them writes nothing. */
export function buildParts(seams: Seams): EngineParts {
  const { store, clock, shippedPrompts, runJob, pollMs, rehearsal } = seams;
  const live = new LiveBoard(clock);
  const lifecycle = new Lifecycle(() => live.changed());
  const context = createContext(seams, ({ afterCommit }) => {
    if (rehearsal) store.facts.set("rehearsalClockMs", clock.nowMs());
    afterCommit(() => lifecycle.wake());
  });
  const service: ServiceContext = { ...context, shippedPrompts, setup: { ...seams.setup }, lifecycle, pollMs };

  const faults = new EngineFaults(service);
  const feed = new MarketFeed(service);
  const venueHealth = new VenueHealth(service);
  const clockWatch = rehearsal ? trustingClockWatch : new SystemClockWatch(service);
  const reloader = new SetupReloader({ ...service, feed, faults }, seams.readSetup);
  const selfCheck = new SelfChecker({ ...service, venueHealth, reloader });
  const plays = new RunningPlays({
    onFault: (error) => faults.noteInPlay(error),
    onEnded(stillRunning: number): void {
      if (stillRunning === 0) clock.skipTo(clock.nowMs());
      lifecycle.wake();
    },
  });
  const playing = { ...service, plays, live, seed: rehearsal?.seed ?? 0, feed, clockWatch, venueHealth, selfCheck };
  const scheduledPlays = new ScheduledPlays(playing);

  const processState = (): ProcessState => ({
    engine: lifecycle.stopping.aborted ? "stopping" : "running",
    playEndsAtMs: rehearsal?.playEndsAtMs ?? Infinity,
    faultEndsAtMs: faults.holdEndsAtMs(),
    isRunning: (date) => plays.has(date),
    selfCheck: selfCheck.last,
    emptyPoll: (play) => scheduledPlays.emptyPoll(play),
  });
  const outboxWorker = new OutboxWorker({ ...service, faults, runJob, processState });
  return { ...playing, faults, runJob, reloader, outboxWorker, scheduledPlays, queue: new SerialQueue(), processState };
}
